"""`Attaque = 6, Défense = 2`, `garde tierce`, `Parade ventre`, `Attaque 1 Torse (fente)`"""

from dataclasses import dataclass

from parsers.moves.duels import ATTACK, Allocation, for_this_round, read_allocation
from parsers.moves.enquiries import read_enquiry
from parsers.moves.escrime.coups import CoupMove, Coups, Unclear
from parsers.moves.escrime.lexemes import (
    LEXEME,
    OPENS_A_COUP,
    Sort,
    lexemes,
    prose_in,
    without_comments,
)
from parsers.moves.escrime.terms import GARDE_NAME, STYLE, TOWARDS, ZONE, Garde, Zone, garde_in
from parsers.moves.french.mood import clause_before, is_asked, is_supposed
from parsers.moves.french.numbers import NUMBER, number_in
from parsers.moves.french.rewriting import blanked
from parsers.moves.french.text import Span, Text, phrase

# Far more than the longest legal order has.
_MOST_LEXEMES = 300
_NUMBER = phrase(rf"{NUMBER}|une?")
_ATTACK = phrase(ATTACK)
_ZONE = phrase(ZONE)
_DENIAL = phrase(r"(?:pas|sans|aucune?|ni|ne|n|jamais|zero)(?: (?:de|d|le|la|l|en|aucune?))?$")
_DECLINED = phrase(r"(?:[:=?] )?(?:non|aucune?|rien|neant)|pas(?! de| d )")
_IF = phrase(r"si|s ils?|sinon|au cas|a moins")
_OF_THE_OPPONENT = phrase(
    r"(?:qu il|qu elle|mon adversaire (?:va|vise|attaque|pare|aime|\w+ra)"
    r"|(?:il|elle) (?:va|risque|devrait|voudra|tentera|essaiera)(?! falloir))(?: (?!je |j )\w+)*$"
)
_OR_ELSE = phrase(rf"ou (?:bien |alors )?{TOWARDS}(?:{ZONE}|{GARDE_NAME}|{STYLE}|{NUMBER})")
_PRICE = phrase(r"(?:[(:=] )?(?:cout (?:[:=] )?)?[+-]?\d+")
_POSSESSIVES = frozenset("mon ma mes son sa ses votre vos".split())
_LONG_SUM = phrase(r"(?<!\( )\d+ \+\d+ \+\d+")
_A_COUP_IN_FORM = phrase(rf"(?:{ATTACK}|coup) \d (?:[:=-] )?{ZONE}")


@dataclass(frozen=True)
class OrderMove:
    """`excess` holds each dépassement that is asked for: None for one without a figure."""

    allocation: Allocation
    excess: frozenset[float | None]
    gardes: frozenset[Garde | None]
    parades: tuple[Zone, ...]
    coups: tuple[CoupMove, ...]
    unclear: Unclear | None
    # Whether it is an order even in the topic, where fencers also tell of their blows.
    is_unmistakable: bool


def read_order(text: Text) -> OrderMove | None:
    """Whatever the text holds of an order, complete or not."""
    return for_this_round(text, _order_in)


def _order_in(text: Text) -> OrderMove | None:
    reader = _Reader(without_comments(text))
    reader.read()
    text, coups, parades = reader.text, reader.plan.coups, reader.plan.parades
    allocation = read_allocation(blanked(text, reader.used, ";"))
    has_blows = bool(parades) or any(coup.zone or coup.styles for coup in coups)
    is_terse = not prose_in(text.whole)
    is_in_form = any(not is_supposed(span) for span in text.find_all(_A_COUP_IN_FORM))
    is_attempt = allocation.sides or reader.gardes or (reader.unclear and (is_terse or is_in_form))
    if not has_blows and (read_enquiry(text) or not is_attempt):
        return None
    return OrderMove(
        allocation,
        frozenset(reader.excess),
        frozenset(reader.gardes),
        tuple(parades),
        tuple(coups),
        reader.unclear,
        is_in_form
        or allocation.sides + (has_blows or is_terse or bool(reader.excess)) >= 2
        or (is_terse and bool(coups and parades)),
    )


class _Reader:
    """Reads everything but the totals, and notes the words that it has `used`."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.plan = Coups()
        self.excess: set[float | None] = set()
        self.gardes: set[Garde | None] = set()
        self.used: list[Span] = []
        self.unclear: Unclear | None = None
        self._has_total = False
        self._is_denying = False

    def read(self) -> None:
        end = 0
        for rank, (sort, words) in enumerate(lexemes(self.text)):
            if rank == _MOST_LEXEMES:
                self.unclear = self.unclear or Unclear("too_many_coups", words)
                break
            try:
                self._weigh(sort, words, gap=Span(self.text, end, words.start))
            except Unclear as unclear:
                self.unclear = self.unclear or unclear
                self.used.append(words)
            end = words.end
        try:
            self.plan.close()
            if long_sum := blanked(self.text, self.used, ";").find(_LONG_SUM):
                raise Unclear("long_sum", long_sum)
        except Unclear as unclear:
            self.unclear = self.unclear or unclear

    def _weigh(self, sort: Sort, words: Span, gap: Span) -> None:
        """Set aside what is denied, asked about or said of the opponent."""
        linked = not prose_in(gap)
        lead = gap.since(max(gap.start, words.before.start))
        is_denied = lead.find(_DENIAL) or words.after.opening(_DECLINED)
        goes_on_denying = (
            self._is_denying and sort is Sort.ZONE and linked and "mais" not in gap.words
        )
        self._is_denying = bool(is_denied or goes_on_denying) and sort is not Sort.FIGURE
        if self._is_denying:
            self.used.append(words)
        elif is_supposed(words):
            self.used.append(words)
            if words.sentence.find(_IF) and not is_asked(words):
                raise Unclear("order_with_condition", words.sentence)
        elif clause_before(words).find(_OF_THE_OPPONENT):
            self.used.append(words)
        elif (other := words.after.opening(_OR_ELSE)) and not _is_prose(words):
            raise Unclear("either_or", Span(self.text, words.start, other.end))
        else:
            self._take(sort, words, linked=linked)

    def _take(self, sort: Sort, words: Span, *, linked: bool) -> None:
        plan = self.plan
        if sort is Sort.NUMBERED and not self._is_a_coup(words):
            sort = Sort.FIGURE
        in_brackets = words.start < plan.brackets_end
        # `(fente : attaque +2)` only recalls what the style does.
        if sort is Sort.FIGURE and not (in_brackets and plan.coups[-1].styles):
            self._take_figure(words)
            return
        if sort is Sort.EXCESS:
            self._take_excess(words)
            return
        if sort is Sort.GARDE:
            plan.interrupt()
            self.gardes.add(garde_in(words))
        elif sort is Sort.NUMBERED:
            plan.open_coup(words, must_strike="coup" not in words.words)
        elif sort is Sort.ITEM and not in_brackets:
            plan.open_item(words)
        elif sort in (Sort.STRIKE, Sort.PARADE):
            plan.open_list(sort, words)
            if len(words.words) == 1:
                return  # it may yet be the label of a total
        elif sort is Sort.STYLE and not _is_prose(words):
            plan.take_style(words)
            if in_brackets and (price := words.after.opening(_PRICE)):
                self.used.append(price)
        elif sort in (Sort.ZONE, Sort.NO_ZONE):
            if plan.expects_zone(words, linked=linked):
                plan.take_zone(words)
            elif sort is Sort.ZONE and not _is_prose(words):
                raise Unclear("zone_without_use", words)
        self.used.append(words)

    def _is_a_coup(self, words: Span) -> bool:
        if not words.opening(_ATTACK) or len(words.words) > 2:
            return True
        rest, is_next = words.after, words.words[1] == str(len(self.plan.coups) + 1)
        if rest.words == [":"] or (
            rest.opening(OPENS_A_COUP) and (is_next or rest.words[0] != "/")
        ):
            return True
        after_a_pause = rest.since(rest.start + 1) if rest.words[:1] == [","] else words.following
        return is_next and (self._has_total or bool(after_a_pause.opening(OPENS_A_COUP)))

    def _take_figure(self, words: Span) -> None:
        self.plan.interrupt()
        if words.find(_ATTACK):
            self._has_total = True
            if words.after.words[:1] in (["au"], ["sur"], ["a"]) and words.after.find(_ZONE):
                self.plan.open_list(Sort.STRIKE, Span(self.text, words.end, words.end))

    def _take_excess(self, words: Span) -> None:
        number = words.find(_NUMBER)
        self.excess.add(number_in(number.words) if number else None)
        # In `Attaque 5 + 2 de dépassement`, the 2 is also part of the total.
        adds_up = words.words[0][0] == "+" and "".join(words.before.words[-1:]).isdecimal()
        self.used.append(words.since(words.start + adds_up))


def _is_prose(words: Span) -> bool:
    """A shoulder that is shrugged, a `retraite` well earned."""
    sentence = words.sentence
    is_alone = all(words.start <= other.start < words.end for other in sentence.find_all(LEXEME))
    is_owned = bool(_POSSESSIVES.intersection(words.before.words[-1:]))
    return (is_alone or is_owned) and bool(prose_in(sentence))
