"""`14 attaque en 15, je retire la 14`, `je passe`"""

import re
from dataclasses import dataclass
from itertools import islice

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import CLAUSE_BREAK, clause_before
from parsers.moves.french.narration import Context, is_anothers_speech
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.soldats.cells import (
    CELL,
    PADDING,
    SOLDIER,
    THE,
    cell_in,
    in_first_person,
    is_done_now,
    with_plain_cells,
)

_MOST_READ = 40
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
_ACTS = (
    r"(?:(?:se|me|m|s|te|t) )?(?:(?:attaqu|avanc|deplac|boug|charg|frapp|fonc|recul|mang|tu|jou"
    r"|march|pass|mont|fil|gliss|saut|elanc|ru|repli|elimin|captur)er?|va|vais|aller|prends?"
    r"|prendre|descends?|par[st](?! le | du )|rend|rends|envoie|fuit|fuis|tape|assaille|atk|att|vs"
    r"|embroche|terrasse|pourfend|empare de|(?:va|vais) attaquer"
    r"|(?:par[st]|passe|monte|lance) a l (?:assaut|attaque)(?: de| du)?)"
)
_I = r"(?:je|j)(?: (?:vais|decide d?e?|choisis d?e?))?"
_ADVERB = r"(?:(?:donc|alors|plutot|aussi|ensuite|maintenant|\w+ment) )?"
_TOWARDS = r"(?:en|sur|vers|a|au|dans|contre|jusqu (?:en|a))"
_AT = r"(?:(?:de|du|(?:(?:situe|place|poste|qui est) )?(?:en|sur)) )?"
_TARGET = (
    rf"(?:(?:(?:le|l|ton|votre|son) )?(?:{SOLDIER}|ennemi|celui) "
    rf"(?:(?:de |d )?ennemi |adverse )?{_AT}|ton |votre )?{THE}"
)
_MINE = rf"(?:(?:mon|ma|le|celui) (?:\w+ (?={SOLDIER}))?)?(?:{SOLDIER} )?{_AT}{THE}"
_FROM, _TO = rf"(?P<origin>{CELL})", rf"(?P<target>{CELL})"

_TARGET_FIRST = phrase(
    rf"(?:{_I} {_ACTS}|(?P<terse>attaque)) {_ADVERB}(?:{_TOWARDS} )?{_TARGET}{_TO}"
    rf" (?:(?:[,(] )?(?:avec|depuis|de|par|a partir de|en partant de|grace a)|\((?= {SOLDIER}))"
    rf" {_MINE}{_FROM}"
)
_PASSIVE = phrase(rf"{_TO} est (?:attaquee?|prise?) par (?=mon ){_MINE}{_FROM}")
_LEAVES = phrase(rf"(?:je|mon {SOLDIER}) quitte {THE}{_FROM} pour {THE}{_TO}")
_ORIGIN_FIRST = phrase(
    rf"{_FROM} (?:(?:, \w+ , |[,:] )?(?:{_I} |qui )?(?:{_ACTS} et )?(?P<verb>{_ACTS}) "
    rf"{_ADVERB}(?:{_TOWARDS} )?|(?:{_TOWARDS}|-|x) ){_TARGET}{_TO}"
)
_TARGET_ALONE = phrase(rf"{_I} {_ACTS} {_ADVERB}(?:{_TOWARDS} )?{_TARGET}{_TO}")
# With no verb of its own, `de 14 à 15` is a move only among such words.
_BARE_LEAD = re.compile(
    rf"(?:(?:{PADDING}) )*(?:(?:{_I} (?:{_ACTS}|fais|faire|mets|tente)(?: {_ACTS})?|mon coup"
    rf"|attaque|deplacement|ou|(?:mon )?{SOLDIER} {_ACTS}) {_ADVERB})?(?:depuis )?{_MINE}"
)
_BARE_END = phrase(
    rf"[^\w\s]|{PADDING}|et|puis|ou|pour|je|j|a toi|a vous|sans|car|mais|retrait|en {CELL}"
)
_JOINS = frozenset({"et", "ou", "puis"})
_REMARK = phrase(r"(?:, )?(?:(?:c|ce|ca) )?(?:etait|serait|aurait|est (?:un|une|interdit|\w+ble))")
_REPORTED = phrase(r"as|avez|ai|avais|aurais|aurait|fais|faites|joue|jouez|essaie|tente|apres")
_ONE_MORE = phrase(
    rf"ou (?:bien |alors )?(?:{_I} {_ACTS} )?(?:{_TOWARDS} )?{_MINE}{CELL}"
    rf"|(?:et|puis|-|vers|en) (?:{_TOWARDS} )?{THE}{CELL}(?! \w)"
)

_REMOVES = r"(?:(?:retir|supprim|enlev|ot|condamn|bloqu|ferm|effac|vir)er?|noircis|noircir|detruis)"
_REMOVAL = phrase(
    rf"(?:{_I} {_REMOVES}|(?P<terse>(?:on )?{_REMOVES})|retrait(?: de)?|suppression(?: de)?"
    rf"|case (?:retiree|supprimee|enlevee|noire)) {_ADVERB}(?:: )?{THE}{_TO}"
)
_TURNS_BLACK = phrase(
    rf"{_TO} (?:devient noire|disparait|(?:est )?(?:retiree|supprimee|enlevee)|en noir)"
)
_LONE_CELL = re.compile(rf"(?:(?:{PADDING}|et|,) )*{THE}(?P<cell>\d{{1,9}})(?: (?:{PADDING}|\W))*")
_PASS = phrase(
    rf"(?:(?:{_I}|je prefere) passer?|je saute(?= mon)|^passe)(?: (?:mon|ce) tour)?"
    r"|je ne (?:bouge|joue) (?:pas|rien|personne)(?: ce tour(?: ci)?)?|je ne fais rien"
)
_NARRATED = phrase(rf"{_ACTS}|{_REMOVES}")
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

    def __bool__(self) -> bool:
        return bool(self.marches or self.removals or self.passes)


def read_order(written: Text, context: Context) -> Order:
    text = in_first_person(with_plain_cells(written).mended(_VOCABULARY), context, _NARRATED)
    text = _with_foes_unnamed(text, context)

    def stated(span: Span) -> bool:
        return is_done_now(span) and not is_anothers_speech(span, context)

    marches = [span for span in _marches(text) if stated(span) and not _is_told_to(span, context)]
    removals = [
        span
        for pattern in (_REMOVAL, _TURNS_BLACK)
        for span in islice(text.find_all(pattern), _MOST_READ)
        if stated(span) and (marches or not _may_be_advice(span))
    ]
    passes = any(
        stated(span) and (not span.after.words or span.after.opening(_PASS_END))
        for span in islice(text.find_all(_PASS), _MOST_READ)
    )
    found = dict.fromkeys((cell_in(s, "origin"), cell) for s in marches for cell in _targets(s))
    # `14 attaque en 15. J'attaque la 15 !` says one thing twice.
    reached = {target for origin, target in found if origin is not None}
    return Order(
        tuple(March(o, t) for o, t in found if o is not None or t not in reached),
        tuple(dict.fromkeys(cell for span in removals for cell in _targets(span))),
        passes,
        removal_first=bool(marches and removals) and removals[0].start < marches[0].start,
        is_terse=bool(marches) and all(map(_is_bare, marches)),
    )


def read_lone_cell(text: Text) -> int | None:
    """`La 8.`, from a player who owes nothing but a removal."""
    found = "?" not in text.words and _LONE_CELL.fullmatch(with_plain_cells(text).folded[:200])
    return int(found["cell"]) if found else None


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
    if not (_is_bare(span) and lead.words[-1:] in ([":"], [","]) and context.names_another(name)):
        return False
    return bool(context.players.named(name.written, beginnings=False).keys)


def _marches(text: Text) -> list[Span]:
    """Each number serves once, for the fullest wording that holds it."""
    taken: set[int] = set()
    found, talk_ends = [], set[int]()
    for pattern in (_TARGET_FIRST, _PASSIVE, _LEAVES, _ORIGIN_FIRST, _TARGET_ALONE):
        for span in islice(text.find_all(pattern), _MOST_READ):
            if taken.isdisjoint(range(span.start, span.end)):
                taken.update(range(span.start, span.end))
                # In `tu fais 3 en 9 et 4 en 5`, the second is no more a move than the first.
                goes_on = span.start - 1 in talk_ends and text.words[span.start - 1] in _JOINS
                if not goes_on and _is_a_march(span, pattern):
                    found.append(span)
                else:
                    talk_ends.add(span.end)
    return sorted(found, key=lambda span: span.start)


def _is_a_march(span: Span, pattern: re.Pattern[str]) -> bool:
    if span.after.opening(_REMARK):
        return False
    if (
        span.words[1:-1] == ["a"]
        and span.before.words[-1:] != ["de"]
        and span.after.words[:1] == ["pour"]
    ):
        return False  # a score
    if pattern in (_TARGET_FIRST, _PASSIVE, _LEAVES):
        return not _may_be_advice(span)
    ends = not span.after.words or bool(span.after.opening(_BARE_END))
    if pattern is _TARGET_ALONE:
        return ends or span.words[1] == "attaque"
    lead = clause_before(span)
    words = lead.words[lead.words.index("ou") :] if "ou" in lead.words else lead.words
    leads = bool(_BARE_LEAD.fullmatch("".join(f"{word} " for word in words)))
    return leads and ends if _is_bare(span) else leads or not lead.find(_REPORTED)


def _is_bare(span: Span) -> bool:
    return span.match is not None and span.match.re is _ORIGIN_FIRST and not span.match["verb"]


def _may_be_advice(span: Span) -> bool:
    """`Retire la 8` may be his own move; `Guy, retire la 8` is not."""
    return bool(span.group_if_any("terse")) and span.before.words not in ([], ["et"])


def _targets(span: Span) -> list[int]:
    """Two of them in `14 en 15 ou 16`, so that it is refused."""
    more = span.after.opening(_ONE_MORE)
    other = [int(word[:9]) for word in more.words[-1:] if word.isdecimal()] if more else []
    return [cell_in(span, "target") or 0, *other]
