"""`14 attaque en 15, je retire la 14`, `je passe`"""

import re
from dataclasses import dataclass
from itertools import islice

from parsers.moves.first_person import in_first_person
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import CLAUSE_BREAK
from parsers.moves.french.narration import Context, is_anothers_speech
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.soldats.cells import (
    PADDING,
    THE,
    cell_in,
    is_done_now,
    with_plain_cells,
)
from parsers.moves.soldats.marches import (
    ACTS,
    ADVERB,
    I_DO,
    MOST_READ,
    TO_CELL,
    find_marches,
    is_bare,
    may_be_advice,
    may_be_talk,
    targets_of,
)

_VOCABULARY = Vocabulary(
    "attaque attaquer",
    "deplace deplacer",
    "avance avancer",
    "retire retirer",
    "supprime supprimer",
    "enleve enlever",
    "soldat soldats",
    "passe",
    others="attaques attaquez attaquai attaqua retires retirez avances avancez deplaces enleves "
    "passes passez pause casse masse basse lasse tasse fasse place replace eleve",
)


_REMOVES = (
    r"(?:(?:retir|supprim|enlev|ot|condamn|bloqu|ferm|effac|vir|brul|ray|barr|cass)er?"
    r"|noirci[rst]|detrui[st]|fai[st] (?:disparaitre|sauter))"
)
_REMOVING = r"en (?:retirant|supprimant|enlevant|otant)|a (?:retirer|supprimer|enlever)(?= :)"
_REMOVAL = phrase(
    rf"(?:{I_DO} {_REMOVES}|(?P<terse>(?:on )?{_REMOVES}|suppr)|retrait(?: de)?"
    r"|suppression(?: de)?|(?:retirez|enlevez|supprimez)(?= (?:\w+ ){1,3}(?:svp|s il vous))"
    rf"|case (?:retiree|supprimee|enlevee|noire)|{_REMOVING}) {ADVERB}(?:: )?{THE}"
    rf"(?:(?<=case )(?:blanche|vide|libre) {THE})?{TO_CELL}"
)
_REMOVES_ORIGIN = phrase(
    rf"(?:{I_DO}|et) {_REMOVES} {ADVERB}(?:la|ma|mon) (?:ancienne case|case (?:de depart|d origine"
    r"|(?:que je (?:viens de )?)?(?:quitt|liber)\w+|d ou je viens))(?! [(,:]? ?(?:la )?\d)"
)
_TURNS_BLACK = phrase(
    rf"{TO_CELL} (?:devient noire|disparait|(?:est )?(?:retiree|supprimee|enlevee|detruite)"
    rf"|en noir|noire|s effondre|(?:, )?je (?:la|l) {_REMOVES})"
)
_LONE_CELL = re.compile(rf"(?:(?:{PADDING}|et|,) )*{THE}(?P<cell>\d{{1,9}})(?: (?:{PADDING}|\W))*")
_PASS = phrase(
    rf"(?:(?:{I_DO}|je prefere) passer?|je saute(?= mon)|^passe)(?: (?:mon|ce) tour)?"
    r"|je (?:ne )?(?:bouge|joue) (?:pas|rien|personne)(?: ce tour(?: ci)?)?|je ne fai[st] rien"
    r"|je laisse passer? mon tour|je prefere ne (?:pas|rien) bouger|^(?:pas de|aucun) mouvement"
    r"|je reste (?:sur place|sur mes positions|immobile)"
)
_NARRATED = phrase(rf"{ACTS}|{_REMOVES}|(?:fait|fit)(?= \w+er )|pousse|ordonne|reste")
_DROPS_BY = phrase(r"coup de vent|dire (?:bonjour|bonsoir|coucou)|vous saluer")
_PASS_END = phrase(rf"{CLAUSE_BREAK.pattern}|{PADDING}|pour ce\w*|cette fois|ce coup|ci|encore")


@dataclass(frozen=True)
class March:
    """`origin` is None in `j'attaque 15`."""

    origin: int | None
    target: int


@dataclass(frozen=True)
class Order:
    marches: tuple[March, ...] = ()
    removals: tuple[int, ...] = ()
    passes: bool = False
    removal_first: bool = False
    # It has no verb, so that `14-18` may as well be a range, or an answer.
    is_terse: bool = False
    # Its words do not tell it from talk: only the board can.
    is_doubtful: bool = False

    def __bool__(self) -> bool:
        return bool(self.marches or self.removals or self.passes)


def read_order(written: Text, context: Context) -> Order:
    text = in_first_person(with_plain_cells(written).mended(_VOCABULARY), context, _NARRATED)
    text = _with_foes_unnamed(text, context)

    def stated(span: Span) -> bool:
        return is_done_now(span) and not is_anothers_speech(span, context)

    marches = [
        span
        for span in find_marches(text, context)
        if stated(span) and not _is_told_to(span, context)
    ]
    removals = [
        span
        for pattern in (_REMOVAL, _TURNS_BLACK)
        for span in islice(text.find_all(pattern), MOST_READ)
        if stated(span) and (marches or not may_be_advice(span))
    ]
    passes = any(
        stated(span) and _ends_the_pass(span.after)
        for span in islice(text.find_all(_PASS), MOST_READ)
    )
    found = dict.fromkeys((cell_in(s, "origin"), cell) for s in marches for cell in targets_of(s))
    # `14 attaque en 15. J'attaque la 15 !` says one thing twice.
    reached = {target for origin, target in found if origin is not None}
    removed = [cell for span in removals for cell in targets_of(span)]
    if any(map(stated, islice(text.find_all(_REMOVES_ORIGIN), MOST_READ))):
        removed += [origin for origin, _ in found if origin is not None]
    return Order(
        tuple(March(o, t) for o, t in found if o is not None or t not in reached),
        tuple(dict.fromkeys(removed)),
        passes,
        removal_first=bool(marches and removals) and removals[0].start < marches[0].start,
        is_terse=bool(marches) and all(map(is_bare, marches)),
        is_doubtful=len(marches) == 1 and not removals and may_be_talk(marches[0]),
    )


def read_lone_cell(text: Text) -> int | None:
    """`La 8.`, from a player who owes nothing but a removal."""
    found = "?" not in text.words and _LONE_CELL.fullmatch(with_plain_cells(text).folded[:200])
    return int(found["cell"]) if found else None


def _ends_the_pass(rest: Span) -> bool:
    return not rest.words or bool(rest.opening(_PASS_END) and not rest.find(_DROPS_BY))


def _with_foes_unnamed(text: Text, context: Context) -> Text:
    """`j'attaque Colin en 9` reads `j'attaque ennemi en 9`."""
    tokens = list(text.tokens)
    for index in range(1, len(tokens) - 1):
        if text.words[index + 1] == "en" and context.names_another(Span(text, index, index + 1)):
            tokens[index] = tokens[index]._replace(word="ennemi")
    return Text(text.source, tokens)


def _is_told_to(span: Span, context: Context) -> bool:
    """`Colin : 3 en 9` recalls Colin's move, or suggests one to him."""
    lead = span.before
    name = Span(span.text, lead.start, max(lead.end - 1, lead.start))
    if not (is_bare(span) and lead.words[-1:] in ([":"], [","]) and context.names_another(name)):
        return False
    return bool(context.players.named(name.written, beginnings=False).keys)
