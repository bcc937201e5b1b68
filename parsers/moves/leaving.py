"""`Je me désinscris`, `j’abandonne`. A forfeit is for good, so a doubtful one is not read."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import CLAUSE_BREAK, follows_a_later, is_negated, meant
from parsers.moves.french.narration import Context, is_anothers_speech
from parsers.moves.french.phrases import JE, THE_GAME, WISH
from parsers.moves.french.requests import with_requests_as_orders
from parsers.moves.french.text import Span, Text, phrase

_VOCABULARY = Vocabulary(
    "desinscris desinscrit desinscrire desinscrivez desinscription",
    "abandonne abandonner abandon abandonna abandonnai",
    "capitule capituler",
    "forfait",
    others="parfait",
)
_ABOUT_LEAVING = phrase(
    r"desinscri\w+|abandonn?(?:e|er|a)?|capitul\w+|forfait|jette l eponge|je me retire(?! \w)"
    rf"|je me retire (?:de|du) {THE_GAME}"
    r"|(?:quitte|arrete) (?:la partie|le jeu|le tournoi|le bal)"
)
_MUST = rf"{JE} (?:\w+ ){{0,3}}{WISH} (?:\w+ )?"
_PLEASE = r"(?:veuillez|merci de?|prie de?|bien vouloir|vous pouvez|tu peux)"
_MY_NAME = (
    rf"mon nom(?! (?:de|du|des) (?!{THE_GAME}"
    r"|(?:\w+ )?(?:list|regist|tablet|tableau|inscri|particip|role|parchemin)))"
)
_WITHDRAWS = phrase(
    rf"(?:{JE} me|{_MUST}me) (?:des ?inscri(?:s|t|re)|desister?(?! \w))"
    rf"|desinscri(?:s|vez) moi|{_PLEASE} me des ?inscrire"
    r"|(?<!\w )desinscription"
    rf"|(?:(?:{JE} )?(?:retire|annule)z?|(?:{_PLEASE} |{_MUST})(?:retirer|annuler))"
    r" (?:mon inscription|ma (?:participation|candidature))"
    rf"|(?:rayez|retirez|enlevez) (?:moi (?:de la liste|des (?:inscrits|participants))|{_MY_NAME})"
    rf"|{_PLEASE} (?:me (?:rayer|retirer|enlever) de la liste|(?:rayer|retirer|enlever) {_MY_NAME})"
)
_FORFEITS = phrase(
    rf"{JE} ?abandonne|{JE} capitule|{JE} declare forfait|{JE} me retire(?= (?:de|du) {THE_GAME})"
    rf"|{_MUST}(?:abandonner|capituler|declarer forfait)"
    r"|forfait pour moi|je suis forfait"
)
_VOCATIVE = phrase(
    r", (?:\w+ ){1,6},(?= (?:ma|mon|mes|tout|toute|a vo\w+|entre|devant)"
    r" \w+ ?\w*(?: [.!…]|$| a | aux? ))"
)
# `alors ma main`, `la partie de dés`, `la danse un instant`
_SOMETHING_ELSE = phrase(
    rf"(?:(?:donc|ici|aussi|alors|maintenant|\w+ment) ){{1,2}}(?!{THE_GAME}(?!\S)|ma place)"
    r"(?:[ms](?:on|a|es)|toute?s?|les?|la|l|ces?|cette)(?= (?!de |d |mort |suite |soir |fois )\w)"
    rf"|(?:de |du )?{THE_GAME} (?:de (?:des|cartes)|des yeux|du regard|(?:pour |le temps d )?un"
    r" (?:\w+ )?(?:instant|moment))"
)
# `le bal des ombres`, `le jeu de la séduction`; but `le jeu d'échecs`, `le bal dès ce soir`
_A_FIGURE_OF_SPEECH = phrase(
    r"(?:de |du )?(?:l[ea] |ce |cette )?(?:bal|danse|jeux?|combat|bataille|course|fete)"
    r" (?:des?|du|d)(?! (?:ce|cette|mon|bon|toute|suite|coup|maintenant|a|aujourd|que?"
    r"|echecs|soldats|trois)\b)"
)
_RETRACTS = phrase(r"jamais|non(?! sans)|rigole|plaisante|blague|c est faux|mais pas")
_STILL_THE_GAME = phrase(
    rf"(?:de |du )?{THE_GAME}|donc|ici|la(?! \w)|aussi|alors|finalement|maintenant|\w+ment|helas"
    r"|car|parce|faute|dsl|hein|quoi|bref|du coup|voila|lol|mdr|quand meme|tout de meme"
    r"|pour (?:cause|raisons?|cette fois|de bon|ce)|a (?:regret|contre ?coeur|mon)"
    r"|avec (?:regret|\w+ regrets?)|et|mais|desolee?|merci|pardon|cette fois|par manque|irl"
)


class Leaving(Enum):
    WITHDRAWS = auto()
    FORFEITS = auto()


def read_leaving(text: Text, context: Context) -> Leaving | None:
    def said(pattern: re.Pattern[str]) -> Iterator[Span]:
        return (s for s in meant(mended, pattern) if not is_anothers_speech(s, context))

    mended = with_requests_as_orders(text.mended(_VOCABULARY), context)
    if any(said(_WITHDRAWS)):
        return Leaving.WITHDRAWS
    return Leaving.FORFEITS if any(map(_gives_up_the_game, said(_FORFEITS))) else None


def _gives_up_the_game(verb: Span) -> bool:
    """`J'abandonne.` does; `j'abandonne ma main à la vôtre` does not, even in verse."""
    rest = verb.following
    if (
        follows_a_later(verb)
        or rest.opening(_VOCATIVE)
        or verb.after.opening(_SOMETHING_ELSE)
        or verb.after.opening(_A_FIGURE_OF_SPEECH)
        or verb.sequel.find(_RETRACTS)
        or verb.after.following.until(CLAUSE_BREAK).opening(_RETRACTS)
    ):
        return False
    if not rest.words or not rest.words[0].isalpha() or rest.opening(_STILL_THE_GAME):
        return True
    return not verb.after.words and rest.written[0].isupper()


def hints_at_leaving(text: Text) -> bool:
    return any(not is_negated(span) for span in text.mended(_VOCABULARY).find_all(_ABOUT_LEAVING))
