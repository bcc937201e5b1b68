"""Which value goes with which cue: `Force 8`, `8 en force`, `je vise la tête et le cou`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.message import Analysis
from parsers.french.model import (
    NAME,
    NUMBER,
    Clause,
    Mood,
    Person,
    Role,
    Subject,
    Term,
    Voice,
    Word,
)
from parsers.french.text import SENTENCE_ENDS
from parsers.french.verbs import Tense

_FARTHEST = 16
_TIGHT, _NEAR, _LOOSE, _WEAK = 10, 9, 7, 4
_MOST_FOREIGN = 4
_BEFORE_A_LABEL = frozenset("en de d pour dans a au sur".split())
# What follows one of these is only a circumstance.
_ASIDE_FROM = frozenset("chez malgre selon sous derriere depuis loin comme".split())
_AS_WELL = frozenset("et comme autant pareil idem".split())
_AS_FOR = frozenset({"pour", "comme", "quant"})
_POINTS = frozenset("point points pt pts autre autres restant restants".split())
_NOT_A_SLOT = frozenset({Subject.NONE, Subject.IT})


@dataclass(frozen=True)
class Pair:
    slot: str
    cue: Term
    value: Term
    # Words that nothing accounts for stand between the two.
    is_loose: bool = False
    # `la tête ou le cou`
    is_alternative: bool = False


def pair_up(
    message: Analysis, terms: Sequence[Term], cues: Mapping[Term, tuple[str, bool]]
) -> list[Pair]:
    """`terms` are the values of one kind and their `cues`: each a slot, and whether it only hints.

    In `8 force 6 charisme` the 6 could go either way, so the pairing that ties most is kept.
    """
    best: list[tuple[int, tuple[Pair, object] | None]] = [(0, None), (0, None)]
    for left, right in pairwise(terms):
        weight, pair = 0, None
        if (left in cues) != (right in cues) and right.start - left.end <= _FARTHEST:
            cue, value = (left, right) if left in cues else (right, left)
            slot, is_hint = cues[cue]
            weight, is_loose = (_after if cue is left else _before)(message, cue, value)
            weight, pair = (
                min(weight, _WEAK) if is_hint else weight,
                Pair(slot, cue, value, is_loose),
            )
        taken = (best[-2][0] + weight, (pair, best[-2][1])) if weight and pair else best[-1]
        best.append(taken if taken[0] > best[-1][0] else best[-1])
    pairs, chain = {}, best[-1][1]
    while chain:
        pairs[chain[0].value], chain = chain[0], chain[1]  # type: ignore[assignment]
    _fill_gaps(pairs, cues)
    values = [term for term in terms if term not in cues]
    _extend_lists(message, values, pairs)
    found = sorted(pairs.values(), key=lambda pair: pair.value.start)
    return [*found, *_shared(message, terms, cues, found)]


def _fill_gaps(pairs: dict[Term, Pair], cues: Mapping[Term, tuple[str, bool]]) -> None:
    """`Le bouclier protège la tête, l'épée le torse`: one verb serves two subjects."""
    for whole, gapped in pairwise(sorted(pairs.values(), key=lambda pair: pair.value.start)):
        ahead, clause = whole.cue.clause, gapped.value.clause
        has_a_thing = ahead.subject is Subject.PIECE and ahead.verb is whole.cue.words[0]
        is_a_subject = cues[gapped.cue][1] and gapped.cue.clause is clause and not clause.verb
        is_bare = not any(word.text in g.PREPOSITIONS for word in clause.words)
        # `elle protège sa tête de l'écu, et son torse de l'épée`
        is_alike = _owner(whole.value) == _owner(gapped.value) != "" and not cues[whole.cue][1]
        if is_a_subject and clause.leans_on is ahead and (is_alike or (has_a_thing and is_bare)):
            pairs[gapped.value] = replace(gapped, slot=whole.slot)


def _owner(value: Term) -> str:
    """The first letter of its possessive, if it has one."""
    leads = (word.text for word in value.clause.words if word.index == value.start - 1)
    return next((lead[0] for lead in leads if lead in g.MY | g.HIS), "")


def _gap(message: Analysis, left: Term, right: Term) -> list[Word]:
    return message.words[left.end : right.start]


def _after(message: Analysis, cue: Term, value: Term) -> tuple[int, bool]:
    """How well a value that follows a cue goes with it."""
    gap = _gap(message, cue, value)
    foreign = [word for word in gap if word.is_foreign and not word.among(g.ASSIGNING)]
    if _is_fronted(message, cue, value, gap):
        return _LOOSE + 1, False
    is_number = NUMBER in value.senses
    is_a_label = len(foreign) == 1 and gap[-1].text in ":=" and cue.words[0].role is Role.NOUN
    if is_number and ((foreign and not is_a_label) or _counts_something(message, value)):
        return 0, False
    if cue.clause is value.clause:
        by_the_way = any(word.text in _ASIDE_FROM for word in gap[-4:]) and bool(foreign)
        is_loose = by_the_way or len(foreign) > _MOST_FOREIGN - 1
        return (
            (_TIGHT - len(foreign), is_loose) if len(foreign) <= 2 * _MOST_FOREIGN else (0, False)
        )
    if value.clause.subject not in _NOT_A_SLOT or not _opens_its_clause(value):
        return 0, False
    if Marker.INSTEAD in value.clause.links:  # `c'est l'épaule que je protège, et non le torse`
        return _WEAK, False
    signs = {word.text for word in gap if word.is_sign}
    trailing = [word for word in gap if word.clause is cue.clause and not word.is_sign]
    is_awaited = all(word.entry.is_light or word.markers for word in trailing)
    if "," in signs or ";" in signs or value.clause.links & {Marker.AND, Marker.OR}:
        is_past_an_aside = sum(word.text == "," for word in gap) == 2 and is_awaited
        is_plain = not any(word.term and word.clause.keywords for word in gap) and signs == {","}
        return (_WEAK, False) if is_past_an_aside and is_plain else (0, False)
    if cue.words[0].line != value.words[0].line or signs & SENTENCE_ENDS:
        is_alone = cue.words[0].role is not Role.VERB and len(cue.clause.terms) == 1
        is_a_label = is_alone or not signs & {".", "!", "?"}
        return (_LOOSE, False) if is_awaited and is_a_label and not foreign else (0, False)
    # What is no French word may be the value itself.
    is_loose = not all(word.entry.is_a_word for word in foreign)
    return (_NEAR, is_loose) if len(foreign) <= _MOST_FOREIGN else (0, False)


def _is_fronted(message: Analysis, cue: Term, value: Term, gap: list[Word]) -> bool:
    """`Pour la mise, je mets 7`, `ce que je protège, c'est l'épaule`"""
    ahead, behind = cue.clause, value.clause
    if ahead is behind or ahead.sentence is not behind.sentence or behind.links - {",", " "}:
        return False
    is_a_topic = ahead.verb is None and any(w.text in _AS_FOR for w in message.before(cue, 3))
    is_cleft = (Marker.THAT in ahead.links or not ahead.verb) and behind.subject is Subject.IT
    said = [word for word in gap if not (word.is_sign or word.entry.is_light or word.markers)]
    is_next = all(word.clause in (ahead, behind) for word in gap)
    is_handed = all(word.among(g.ASSIGNING) and word.clause is behind for word in said)
    return (is_a_topic or is_cleft) and is_next and is_handed


def _before(message: Analysis, cue: Term, value: Term) -> tuple[int, bool]:
    """And one that precedes it: `8 en force`, `tête visée`, `c'est le cou que je vise`."""
    gap = _gap(message, value, cue)
    words = [word.text for word in gap]
    foreign = [word for word in gap if word.is_foreign]
    # `4 points ajoutés à l'attaque`
    is_allotted = NUMBER in value.senses and len(foreign) <= 2 and cue.clause is value.clause
    is_allotted &= not _POINTS.isdisjoint(words[:1])
    if (foreign and not is_allotted) or cue.words[0].line != value.words[0].line:
        return 0, False
    if cue.clause is not value.clause:
        is_relative = Marker.THAT in cue.clause.links or "dont" in words
        is_repeated = bool(words) and words[-1] in g.DEFINITE and cue.words[0].role is Role.VERB
        return (_LOOSE, False) if is_relative or is_repeated else (0, False)
    if NUMBER in value.senses:
        if _BEFORE_A_LABEL.intersection(words):
            return _NEAR, False
        is_glued = value.words[-1].end == cue.words[0].start
        return (_LOOSE, False) if len(cue.words[0].text) > 1 or is_glued else (0, False)
    may_follow = cue.words[0].role is Role.NOUN or Tense.PARTICIPLE in cue.words[0].tenses
    return (_LOOSE, False) if may_follow or len(cue.words) > 1 else (0, False)


def _counts_something(message: Analysis, number: Term) -> bool:
    """`3 lances`, `2e`"""
    after = message.after(number, 1)
    return bool(after) and after[0].is_foreign and (
        after[0].start == number.words[-1].end or after[0].text.endswith(("s", "x"))
    ) and after[0].role is Role.NOUN  # fmt: skip


def _opens_its_clause(term: Term) -> bool:
    leads = (word for word in term.clause.words[:8] if word.index < term.start)
    return not any(word.is_foreign for word in leads)


def _extend_lists(message: Analysis, values: list[Term], pairs: dict[Term, Pair]) -> None:
    """A value with no cue of its own takes that of its neighbour, in a list or a correction."""
    for right, left in pairwise(reversed(values)):
        is_ahead = right in pairs and pairs[right].cue.start > right.start and left not in pairs
        is_joined = Marker.AND in right.clause.links or left.clause is right.clause
        is_next = all(
            word.entry.is_light or word.text == "+" for word in _gap(message, left, right)
        )
        if is_ahead and is_joined and is_next and NUMBER not in left.senses:
            pairs[left] = replace(pairs[right], value=left)
    last: Pair | None = None
    # By spelling, what he has himself said of each value; and which he has last brought up again.
    own: dict[str, Pair] = {}
    recalled: Pair | None = None
    for value in values:
        if value in pairs:
            last = pairs[value]
            if value.clause.voice is not Voice.OTHER and value.clause.person is not Person.THIRD:
                own[_spelling(value)] = last
            recalled = own.get(_spelling(value), recalled)
        elif value.replaces in pairs:
            last = pairs[value] = replace(pairs[value.replaces], value=value)
        elif recalled and _is_a_late_thought(recalled, last, value):
            last = pairs[value] = replace(recalled, value=value, is_loose=True)
        elif last and (
            pair := _going_on(message, last, value) or _afterthought(message, last, value)
        ):
            # On another line, nothing says which of two slots a correction is for.
            is_apart = value.clause.sentence.line != last.value.clause.sentence.line
            is_apart &= value.clause.draft > last.value.clause.draft
            has_a_rival = is_apart and any(one.slot != pair.slot for one in own.values())
            last = pairs[value] = replace(pair, is_loose=True) if has_a_rival else pair


def _spelling(term: Term) -> str:
    return term.words[0].text


def _is_a_late_thought(recalled: Pair, last: Pair | None, value: Term) -> bool:
    """`Je vise la tête… Il va couvrir sa tête : le cou, plutôt.`"""
    clause = value.clause
    is_amended = clause.draft > recalled.value.clause.draft and clause.subject in _NOT_A_SLOT
    is_far = last is not recalled or value.start - recalled.value.end > _FARTHEST
    is_listed = last is not None and last.value.clause.draft == clause.draft
    return (
        is_amended
        and is_far
        and not is_listed
        and not clause.foreign
        and clause.mood is Mood.STATED
    )


def _going_on(message: Analysis, last: Pair, value: Term) -> Pair | None:
    clause, earlier = value.clause, last.value.clause
    pair = replace(last, value=value, is_alternative=Marker.OR in clause.links)
    is_bare = not any(word.is_foreign for word in message.after(value))
    is_near = value.start - last.value.end <= _FARTHEST
    # A name that opens a line is someone whom he calls, whatever he has put right before.
    is_near &= not (NAME in value.senses and _is_called(value, last.value))
    is_amended = clause.draft > earlier.draft and earlier.mood is not Mood.NEGATED
    is_amended |= Marker.BUT in clause.links
    if is_amended and is_near and is_bare:
        if clause.subject in _NOT_A_SLOT:
            return pair
        return replace(pair, is_loose=True) if clause.subject is Subject.I else None
    if NUMBER in value.senses:
        return pair if pair.is_alternative and is_bare and is_near else None
    is_under_a_label = _heads_a_list(message, last.cue) and clause.verb is None
    if is_under_a_label and value.words[0].line <= last.value.words[0].line + 1:
        return pair
    return pair if _is_listed(message, last.value, value) or _is_parallel(last, value) else None


def _is_called(name: Term, earlier: Term) -> bool:
    first, *rest = name.clause.sentence.clauses
    is_apart = name.words[0].line > earlier.words[0].line and not first.markers
    return is_apart and first is name.clause and any(one.foreign for one in rest)


def _is_parallel(last: Pair, value: Term) -> bool:
    """`Je garde mon torse derrière l'écu, ma tête derrière ma lame`"""
    sequels = [
        [word.text for word in term.clause.words if word.index == term.end]
        for term in (last.value, value)
    ]
    is_next = value.clause.verb is None and value.clause.leans_on is last.value.clause
    is_alike = sequels[0] == sequels[1] and not g.PREPOSITIONS.isdisjoint(sequels[0])
    return is_next and is_alike and _opens_its_clause(value)


def _afterthought(message: Analysis, last: Pair, value: Term) -> Pair | None:
    """What else follows a second thought may be the correction, however it is put."""
    clause = value.clause
    is_later = (
        clause.draft == last.value.clause.draft + 1 and value.start - last.value.end < 2 * _FARTHEST
    )
    is_said = clause.mood is Mood.STATED and not (value.is_author or value.is_struck)
    is_said &= not (NAME in value.senses and _is_called(value, last.value))
    is_idle = (
        _counts_something(message, value) if NUMBER in value.senses else len(clause.foreign) > 2
    )
    is_another = clause.subject not in (*_NOT_A_SLOT, Subject.I)
    if is_later and is_said and not (is_idle or is_another) and value.senses != last.value.senses:
        return replace(last, value=value, is_loose=True)
    return None


def _heads_a_list(message: Analysis, cue: Term) -> bool:
    return cue.clause.sentence.ends_with(":") and cue.clause.words[-1].index < cue.end + 3


def _is_listed(message: Analysis, left: Term, right: Term) -> bool:
    clause, gap = right.clause, _gap(message, left, right)
    if len(gap) > _FARTHEST or left.words[0].line != right.words[0].line:
        return False
    if clause is left.clause:
        return not any(word.is_foreign or word.text in g.OF for word in gap)
    is_a_label = [word.text for word in message.words[right.end : right.end + 1]] == [":"]
    if clause.verb or is_a_label or not _opens_its_clause(right):
        return False
    if _has_clause_between(gap, left.clause, clause) or any(
        w.text in _ASIDE_FROM for w in gap[-2:]
    ):
        return False
    if clause.links & {Marker.AND, Marker.OR, Marker.INSTEAD, Marker.WITHOUT}:
        return True
    is_a_run = clause.sentence is left.clause.sentence and bool(clause.links & {",", "/"})
    return (
        is_a_run
        and not clause.foreign
        and not any(w.is_foreign or (w.term and w.tenses) for w in gap)
    )


def _has_clause_between(gap: list[Word], *ends: Clause) -> bool:
    return any(word.clause not in ends and word.clause.verb for word in gap)


def _shared(
    message: Analysis,
    terms: Sequence[Term],
    cues: Mapping[Term, tuple[str, bool]],
    pairs: list[Pair],
) -> Iterator[Pair]:
    """`je vise et je protège le torse`, `8 en force comme en intelligence`"""
    by_cue: dict[Term, list[Pair]] = {}
    for pair in pairs:
        by_cue.setdefault(pair.cue, []).append(pair)
    for left, right in pairwise(terms):
        if right in cues and right not in by_cue and left in by_cue and not cues[right][1]:
            words = [word.text for word in _gap(message, left, right) if not word.is_sign]
            is_behind = by_cue[left][0].value.start < left.start
            is_alike = set(words) - _BEFORE_A_LABEL - g.DEFINITE
            has_its_own = right.clause is not left.clause and right.clause.has(NUMBER)
            if is_behind and is_alike and is_alike <= _AS_WELL | {"qu", "que"} and not has_its_own:
                by_cue[right] = [replace(p, slot=cues[right][0], cue=right) for p in by_cue[left]]
                yield from by_cue[right]
        if right in cues and right not in by_cue and left not in cues and not cues[right][1]:
            pronoun = [word.text for word in message.before(right)]
            if pronoun in (["le"], ["la"], ["les"]) and right.words[0].role is Role.VERB:
                yield Pair(cues[right][0], right, left, is_loose=True)  # `je la vise`
        if left in cues and left not in by_cue and right in by_cue and not cues[left][1]:
            gap = _gap(message, left, right)
            if len(gap) <= 3 and gap and gap[0].text == "et":
                yield from (replace(one, slot=cues[left][0], cue=left) for one in by_cue[right])
