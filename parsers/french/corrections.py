"""Second thoughts. Within a message the last word counts, and `je plaisante` takes all back."""

from itertools import groupby

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import (
    NAME,
    NUMBER,
    Clause,
    Mood,
    Place,
    Role,
    Sentence,
    Subject,
    Term,
    Voice,
)

_MOST_AMENDED = 6
_LONGEST_LEAD = 40
_NO = ("non", "nan", "nenni")
_LEAVING = frozenset({"QUITTER"})
_LEAVING_AS_IT_IS = frozenset({"LAISSER"})
_IN_EXCHANGE = frozenset({"pour", "par", "contre", "sur"})


def follow_second_thoughts(sentences: list[Sentence]) -> None:
    clauses = sorted((c for s in sentences for c in s.clauses if c.words), key=_position)
    draft, has_spoken = 0, True
    for clause in clauses:
        amends = _retracts(clause) or _amends(clause)
        # One second thought may take several words: `non, tout compte fait, plutôt…`
        draft += amends and has_spoken
        is_stated = bool(clause.terms) and not (
            _is_dismissed(clause) or clause.mood is Mood.NEGATED
        )
        has_spoken = is_stated or (has_spoken and not amends)
        clause.draft = draft
    if not draft:
        return
    stated = (c for c in clauses if c.mood is Mood.STATED and c.voice is not Voice.OTHER)
    last_of_kind = {kind: c for c in stated for term in c.terms for kind in term.senses}
    said: list[Clause] = []
    for clause in clauses:
        last = said[-1] if said and said[-1].sentence.line >= clause.sentence.line - 1 else None
        earlier = (term for one in said[-_MOST_AMENDED:] for term in one.terms)
        later = (last_of_kind.get(kind) for term in earlier for kind in term.senses)
        is_mended = any(one and one.draft >= clause.draft for one in later)
        if _retracts(clause) and _follows_a_term(clause):
            clause.is_superseded = True
        elif _retracts(clause) and last and not _is_anothers_change(clause, last):
            _take_back(said, clause, is_mended=is_mended)
            said = []
        elif last and _is_a_bare_no(clause) and not is_mended and last.place is clause.place:
            last.mood = Mood.HEDGED if last.mood is Mood.STATED else last.mood
        if last and clause.terms and _corrects_a_plain_line(clause, last):
            clause.place = Place.PLAIN
        if clause.terms:
            said.append(clause)
    _replace_what_is_denied(clauses)


def _corrects_a_plain_line(clause: Clause, last: Clause) -> bool:
    """`Cha 5… pardon, Cha 6, j'oubliais` is no dialogue, for all its `je`."""
    is_next = clause.draft > last.draft and clause.sentence.line == last.sentence.line
    is_unmarked = not clause.sentence.is_quoted
    return is_next and is_unmarked and (last.place, clause.place) == (Place.PLAIN, Place.SPEECH)


def _position(clause: Clause) -> int:
    return clause.words[0].index


def _amends(clause: Clause) -> bool:
    """`pardon, Isaure` puts a name right; `pardon Isaure` begs hers."""
    if Marker.AMENDS not in clause.markers:
        return _makes_up_his_mind(clause)
    said = [word for word in clause.words if Marker.AMENDS in word.markers][:1]
    names = [term.start for term in clause.terms if NAME in term.senses]
    is_begged = any(w.text == "pardon" and start > w.index for w in said for start in names)
    return not is_begged or " " in clause.links


def _makes_up_his_mind(clause: Clause) -> bool:
    """`je mise 7, allez 8`"""
    if len(clause.words) == 1:
        return clause.words[0].text == "allons"
    return clause.words[0].text == "allez" and not clause.foreign


def _retracts(clause: Clause) -> bool:
    is_anothers = clause.speaker is Voice.OTHER and clause.place is Place.SPEECH
    if Marker.RETRACTS not in clause.markers or (is_anothers and clause.subject is Subject.YOU):
        return False
    if clause.holds(frozenset({"voila"})):  # `voilà ce que j'aurais dit`, and not `… j'appelle`
        return clause.mood is not Mood.STATED or clause.holds(g.SPEECH | g.CITING | g.IMPERSONAL)
    return clause.voice is Voice.AUTHOR or not clause.holds(g.ME)


def _is_anothers_change(retraction: Clause, last: Clause) -> bool:
    """`Il se ravisa`, on the line after a speech, may well be told of whoever heard it."""
    is_told = retraction.place is Place.STORY and last.place is not Place.STORY
    is_of_him = any(term.is_author for term in retraction.sentence.terms)
    is_long = len(retraction.sentence.clauses) > 2
    return is_told and is_long and not is_of_him and retraction.sentence.line > last.sentence.line


def _follows_a_term(retraction: Clause) -> bool:
    """In its own clause, which is then all that it takes back."""
    marker = next((word for word in retraction.words if Marker.RETRACTS in word.markers), None)
    return marker is not None and any(term.start < marker.index for term in retraction.terms)


def _is_a_bare_no(clause: Clause) -> bool:
    says_no = any(word.text in _NO for word in clause.words)
    return says_no and Marker.AMENDS in clause.markers and len(clause.foreign) <= 1


def _take_back(said: list[Clause], by: Clause, *, is_mended: bool) -> None:
    """The last sentence of the game's goes. Unless it is mended, all before it is in doubt."""
    said = [one for one in said if by.place is Place.ASIDE or one.place is not Place.ASIDE]
    last = said[-1].sentence if said else None
    for clause in said:
        if last and (
            last in (clause.sentence, clause.sentence.host) or clause.sentence is last.host
        ):
            is_of_it = clause is said[-1] or clause.sentence is not said[-1].sentence
            clause.is_superseded = not is_mended or is_of_it or last.host is not None
        elif clause.mood is Mood.STATED and not is_mended and said[-1].voice is not Voice.OTHER:
            clause.mood = Mood.HEDGED


def _replace_what_is_denied(clauses: list[Clause]) -> None:
    """`Non, pas le marteau : la hache` changes that one thing, and leaves the rest standing."""
    stated: dict[tuple[str, ...], list[Term]] = {}
    for _, grouped in groupby(clauses, lambda clause: clause.draft):
        draft = list(grouped)
        denied = [term for clause in draft for term in clause.terms if _is_denied(term)]
        offered = [
            term
            for clause in draft
            for term in clause.terms
            if clause.mood is Mood.STATED and not clause.is_superseded and not _is_denied(term)
        ]
        for term in denied[:_MOST_AMENDED]:
            if earlier := stated.get(_spelling(term)):
                _strike(earlier, term, offered, draft)
        for term in offered:
            stated.setdefault(_spelling(term), []).append(term)


def _is_denied(term: Term) -> bool:
    """`pas la hache`, `oubliez la hache`, `remplacez la hache`"""
    clause = term.clause
    if clause.voice is Voice.OTHER:
        return False
    is_flat = clause.verb is None or clause.is_request
    if clause.draft and _is_dismissed(clause):
        return term is clause.keywords[0]
    return (clause.mood is Mood.NEGATED and is_flat) or is_discarded(term)


def _is_dismissed(clause: Clause) -> bool:
    """`non, le fléau c'est nul`"""
    verb, terms = clause.verb, clause.keywords
    is_a_remark = clause.subject is Subject.IT and bool(clause.foreign and terms)
    return is_a_remark and verb is not None and terms[0].end <= verb.index


def is_discarded(term: Term, verbs: frozenset[str] = g.DISCARDING) -> bool:
    """Left behind, up to the `pour` or `contre` that replaces it. So is the rest of its list."""
    clause = term.clause
    before = [word for word in clause.words[:_LONGEST_LEAD] if word.index < term.start]
    for word in reversed(before[-8:]):
        if word.text == "tomber" and word.index >= term.start - 2:
            continue  # `je laisse tomber le torse`
        if word.text in _IN_EXCHANGE or word.role is not Role.NOUN:
            # `je quitte la 8`, `je laisse mes +4`
            number = term.senses.get(NUMBER)
            is_kept = number is not None and (number.signed or word.among(_LEAVING))
            is_kept |= number is not None and any(one.text == "me" for one in before)
            # `je laisse mon attaque à 8`, `je laisse 8 en attaque`
            is_kept |= word.among(_LEAVING_AS_IT_IS) and _gives_a_figure(term)
            return word.among(verbs) and not is_kept
    if clause.leans_on is None or clause.verb:
        return False
    earlier = clause.sentence.clauses[: clause.sentence.clauses.index(clause)]
    heads = (c for c in reversed(earlier) if (c.verb and not c.is_subordinate) or ":" in c.links)
    main = next(heads, None)
    if main is None or not main.terms:
        return False
    is_listed = clause.links == {Marker.AND} or (clause.links == {","} and len(clause.words) == 1)
    return is_listed and is_discarded(main.terms[-1], verbs)


def _gives_a_figure(term: Term) -> bool:
    texts = {word.index: word.text for word in term.clause.words}
    return any(
        (texts.get(one.start - 1) == "a" and one.end >= term.end)
        or texts.get(one.end) in ("en", "a")
        for one in term.clause.terms
        if NUMBER in one.senses
    )


def _strike(earlier: list[Term], denied: Term, offered: list[Term], draft: list[Clause]) -> None:
    heirs = [one for one in offered if one.senses.keys() & denied.senses.keys()]
    heir = min(heirs, key=lambda heir: abs(heir.start - denied.start), default=None)
    labels = set(map(_spelling, heir.clause.terms)) if heir else set()
    alike = [t for t in earlier if labels.intersection(map(_spelling, t.clause.terms))]
    struck = (alike or earlier)[-1]
    struck.is_struck = denied.is_struck = True
    if heir:
        heir.replaces = struck
        for clause in draft:
            clause.is_amending = True
            clause.draft = struck.clause.draft


def _spelling(term: Term) -> tuple[str, ...]:
    return tuple(word.text for word in term.words)
