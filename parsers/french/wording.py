"""The mood that a clause has by its own words: its negation, its time, its tense, its verb."""

from itertools import pairwise

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import (
    NAME,
    NUMBER,
    Clause,
    Mood,
    Person,
    Place,
    Role,
    Subject,
    Word,
)
from parsers.french.verbs import Tense

TIMES = {Marker.PAST: Mood.PAST, Marker.DREAM: Mood.SUPPOSED, Marker.LATER: Mood.LATER}
_PRAISE = frozenset("beau bel belle joli jolie superbe magnifique quel quelle bravo".split())
_WISHING = frozenset("AIMER VOULOIR SOUHAITER DESIRER PREFERER".split())
_THINGS = (Subject.THING, Subject.PIECE, Subject.SOMEONE, Subject.NONE, Subject.ANOTHER)
_THOUGHT_OF = frozenset("PENSER TENTER".split())
_HABIT = frozenset({"toujours"})


def by_its_words(clause: Clause) -> Mood | None:
    verbs = [word for word in clause.words if word.role is not Role.NOUN]
    leads = (term.words[0] for term in clause.terms)
    own = next((word for word in leads if word in verbs), None) if clause.terms else None
    is_denied = clause.holds(g.DENYING) and _is_negated(clause)
    if clause.is_request and clause.holds(frozenset({"OUBLIER"})) and not is_denied:
        return Mood.NEGATED
    if clause.keywords and clause.holds(g.MUSING) and _is_only_mused(clause, own):
        # `n'hésita pas à`
        return None if is_denied and clause.holds(frozenset({"HESITER"})) else Mood.SUPPOSED
    if is_denied:
        return Mood.NEGATED
    for marker in TIMES if clause.markers else ():
        if _bears_on(clause, marker):
            return TIMES[marker]
    if clause.verb is None and clause.words and clause.words[0].text in _PRAISE:
        is_a_call = clause.holds(g.TITLES)  # `beau sire Dieu`
        return Mood.SUPPOSED if (clause.keywords or clause.has(NUMBER)) and not is_a_call else None
    if mood := _by_its_tense(clause, verbs):
        return mood
    if _is_weighed(clause, verbs):
        return Mood.SUPPOSED
    if _is_a_remark(clause):
        return Mood.HEDGED
    if own and own.tenses & {Tense.INFINITIVE} and clause.verb and own is not clause.verb:
        return _as_governed(clause, own, [verb for verb in verbs if verb.index < own.index])
    if own and not clause.verb and _completes_a_noun(clause, own):
        return Mood.HEDGED
    return Mood.HEDGED if _is_spent(clause) or Marker.MAYBE in clause.markers else None


def _is_spent(clause: Clause) -> bool:
    """`plus de vannes`"""
    if clause.verb or "plus" not in clause.keys or clause.has(NUMBER):
        return False
    return [word.text for word in clause.words[:2]] in (["plus", "de"], ["plus", "d"])


def is_between(clause: Clause) -> bool:
    """`entre attaque et vanne` chooses neither."""
    words = clause.words if "entre" in clause.keys else ()
    pairs = pairwise(word for word in words if word.text not in g.DETERMINERS)
    return any(
        one.text == "entre" and one.role is not Role.VERB and word.term for one, word in pairs
    )


def _is_weighed(clause: Clause, verbs: list[Word]) -> bool:
    """`Prendre en e4 me démange`: the move is only the subject of some other verb."""
    if clause.verb is None or verbs[0] is not clause.words[0]:
        return False
    is_a_subject = verbs[0].tenses == {Tense.INFINITIVE}
    return is_a_subject and clause.verb.is_foreign and clause.subject in _THINGS


def _completes_a_noun(clause: Clause, infinitive: Word) -> bool:
    """`sa façon de participer`"""
    before = [w for w in clause.words if w.index < infinitive.index and w.text not in g.CLITICS]
    is_governed = len(before) > 1 and before[-1].text in g.OF and before[-2].is_foreign
    return is_governed and Tense.INFINITIVE in infinitive.tenses and not clause.holds(g.INTENT)


def _is_only_mused(clause: Clause, own: Word | None) -> bool:
    """`il songe à charger`, `elle fait semblant de se mettre en garde`"""
    first, last = own or clause.keywords[0].words[0], clause.keywords[-1]
    leads = [word for word in clause.words if word.index < first.index]
    leads += [one for one, word in pairwise(clause.words) if word.text in g.OF and one.is_foreign]
    if own and clause.verb and clause.verb.text == "entends" and own.index == clause.verb.index + 1:
        return False  # he intends to
    is_a_call = clause.is_request or clause.person is Person.SECOND  # `venez voir mon stand`
    is_mused = any(w.among(g.MUSING) and not w.markers and w.index < last.start for w in leads)
    is_mused &= not clause.holds(frozenset({"CONTRAINDRE", "OBLIGER"}))  # `je me vois contraint`
    return is_mused and not (is_a_call and clause.holds(g.MOTION))


def _bears_on(clause: Clause, marker: Marker) -> bool:
    """`des yeux` makes a thought of `il l'embrasse`, and not of all that he does meanwhile."""
    is_over = clause.verb is not None and clause.verb.tenses == {Tense.SIMPLE_PAST}
    if marker not in clause.markers or (marker is Marker.LATER and is_over):
        return False
    pairs = [pair for pair in pairwise(clause.words) if marker in pair[1].markers]
    is_a_look = any(word.text in ("yeux", "regard") for _, word in pairs)
    return not is_a_look or pairs[0][0].term is not None


def _is_a_remark(clause: Clause) -> bool:
    """`Cxe5 me tente`, `3 en 4 c'est du suicide`: a move that is spoken of is not yet made."""
    verb = clause.verb
    if verb is None or verb.term or clause.subject not in (Subject.PIECE, Subject.IT):
        return False
    says = verb.is_foreign or any(word.index > verb.index for word in clause.foreign)
    is_about = bool(clause.terms) and all(term.end <= verb.index for term in clause.terms)
    later = clause.sentence.clauses[clause.sentence.clauses.index(clause) + 1 :][:2]
    is_about &= not any(one.leans_on is clause and one.terms for one in later)
    return (
        says and is_about and clause.words[0].text not in g.MY and clause.place is not Place.STORY
    )


def _is_negated(clause: Clause) -> bool:
    opening = [word.text for word in clause.words[:2]]
    has_ne = opening in (["point", "de"], ["point", "d"], ["point", "ne"], ["point", "n"])
    for before, word in zip([None, *clause.words], clause.words, strict=False):
        if (
            word.text == "ne"
            and before
            and before.text == "de"
            and clause.verb
            and clause.verb.term
        ):
            return False  # `il pria de ne point tomber`
        if word.term or word.markers:
            continue
        has_ne |= word.text in ("ne", "n")
        is_a_step = word.text == "pas" and before is not None and (
            before.text in g.DETERMINERS or before.text in g.ADJECTIVES or before.text in g.OF
            or (before.term is not None and NUMBER in before.term.senses)
        )  # fmt: skip
        if is_a_step:  # but for `content de pas m'être inscrit`
            sequel = (one.text for one in clause.words if one.index == word.index + 1)
            is_a_step = g.REFLEXIVES.isdisjoint(sequel)
        is_counted = before is not None and before.term is not None and NUMBER in before.term.senses
        # `je participe point`
        has_ne |= word.text == "point" and before is not None and before.role is Role.VERB
        is_weak = (
            has_ne
            and not is_counted
            and word.text in g.WEAK_NEGATORS
            and not _only_restricts(clause, word)
        )
        if (word.text in g.NEGATORS and not is_a_step) or is_weak:
            return True
    return False


def _only_restricts(clause: Clause, negator: Word) -> bool:
    """`je n'en mets plus qu'un`, `rien qu'une cotte`"""
    return any(w.text in ("que", "qu") and w.index == negator.index + 1 for w in clause.words)


def _by_its_tense(clause: Clause, verbs: list[Word]) -> Mood | None:
    verb = clause.verb
    if verb is None:
        return None
    rest = [word for word in verbs if word.index > verb.index]
    participle = next((word for word in rest[:1] if Tense.PARTICIPLE in word.tenses), None)
    is_compound = participle is not None and verb.among(g.AUXILIARIES)
    is_regretted = is_compound and clause.holds(_WISHING | {"bien"})
    if is_regretted and verb.text in ("serai", "aurai"):
        return Mood.SUPPOSED  # for `serais`, as it is often spelt
    if verb.tenses == {Tense.CONDITIONAL} and not clause.is_request:
        if verb.among(_WISHING) and not is_compound:
            return None
        if clause.place is Place.STORY and clause.is_subordinate and not is_compound:
            return None  # the future, as a story tells it
        is_unreal = is_compound or any(word.text in ("bien", "volontiers") for word in clause.words)
        is_unreal |= verb.among(frozenset({"POUVOIR", "DEVOIR"}))
        return Mood.SUPPOSED if is_unreal else Mood.HEDGED
    if verb.tenses == {Tense.IMPERFECT}:
        if is_compound or clause.place is not Place.STORY or clause.holds(_HABIT):
            return Mood.PAST
        return Mood.SUPPOSED if verb.among(_WISHING | {"POUVOIR", "DEVOIR"}) else None
    if is_compound and participle and Tense.PRESENT in verb.tenses:
        if clause.holds(frozenset({"deja"})):
            return Mood.PAST
        if any(word.among(_THOUGHT_OF) for word in rest[:2]):
            return Mood.SUPPOSED  # `j'ai pensé à`, `j'ai été tenté de`
        return None if participle.among(g.INTENT) else Mood.HEDGED
    return None


def _as_governed(clause: Clause, infinitive: Word, governors: list[Word]) -> Mood | None:
    """An infinitive is meant only after a verb that says so."""
    between = [w for w in clause.words if governors[-1].index < w.index < infinitive.index] if (
        governors
    ) else []  # fmt: skip
    if any(word.term and NAME in word.term.senses and not word.term.is_author for word in between):
        return Mood.SUPPOSED
    leads = (word for word in clause.words if word.index < infinitive.index)
    is_meant = clause.is_request or any(word.among(g.INTENT) for word in leads)
    return None if is_meant and Marker.MAYBE not in clause.markers else Mood.HEDGED
