"""A knight's annonce: whose honour he defends, and what he prays for."""

from dataclasses import dataclass

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Text
from parsers.moves.joute.honour import hints_at_honour, read_honours
from parsers.moves.joute.prayer import Prayer, hints_at_prayer, read_prayers

_VOCABULARY = Vocabulary(
    "honneur",
    "couleurs couleur",
    "defends defend defendre defendrai defendait defendit defendra defense",
    "porte portes porter porta",
    "priere prieres prie",
    "attaque",
    "aristote",
    "christos",
    "demande demanda",
    "plaise",
    "selle",
    "soutenir soutienne soutenez soutiens",
    others="celle celles belle telle pelle seule salle elle douleur douleurs donneur sonneur "
    "pierre plaine place plaie depense forte morte sorte perte poste",
)


@dataclass(frozen=True)
class AnnonceMove:
    """`honours` are names as written, or HIMSELF. `prayers` is None if he does not pray."""

    honours: tuple[str, ...]
    prayers: frozenset[Prayer] | None


def read_annonce(text: Text, context: Context) -> AnnonceMove | None:
    text = text.mended(_VOCABULARY)
    honours, prayers = read_honours(text, context), read_prayers(text, context)
    return AnnonceMove(honours, prayers) if honours or prayers is not None else None


def hints_at_annonce(text: Text) -> bool:
    """Whether a post that is no annonce still has the makings of one."""
    text = text.mended(_VOCABULARY)
    return hints_at_honour(text) or hints_at_prayer(text)
