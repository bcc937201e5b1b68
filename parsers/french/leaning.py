"""Clauses with no subject: those that go on from another, and those that bid someone act."""

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Clause, Person, Place, Sentence, Subject, Voice, Word
from parsers.french.places import PEOPLE
from parsers.french.subjects import is_told
from parsers.french.verbs import Tense

POLITE = frozenset("POUVOIR VOULOIR merci priere bonte".split())
# Before `qui`: `c'est moi qui`, `le voilà qui`.
_ONESELF = frozenset({"moi", "voila", "voici"})
_FRESH_START = frozenset({Marker.SO, Marker.BUT, ";"})


def _concludes(clause: Clause, main: Clause | None, owner: Voice) -> bool:
    """`Non, il s'y attend, le cou`: past what another does, he is back to his own choice."""
    if main is None or main.voice is owner or clause.place is not Place.PLAIN:
        return False
    earlier = clause.sentence.clauses[: clause.sentence.clauses.index(clause)][-4:]
    return not main.keywords and any(Marker.AMENDS in one.markers for one in earlier)


def _is_for_me(clause: Clause, last: Clause | None) -> bool:
    """`Colin joue d4, et moi e4`"""
    if ":" in clause.links and last and last.words and last.words[-1].text == "moi":
        return True
    words = clause.sentence.words[:80] if clause.keywords else ()
    return any(word.text == "moi" and word.clause is clause for word in words)


def _goes_on_a_list(clause: Clause, last: Clause) -> bool:
    """Even one within a subordinate clause: `il dit qu'il vise la tête et le cou`."""
    if clause.links - {",", Marker.AND} or not (last.is_subordinate or last.leans_on):
        return False
    is_a_purpose = Marker.IN_ORDER in last.links
    if is_a_purpose and "," in clause.links and not _is_an_infinitive(clause):
        return False
    return (bool(last.keywords) or Marker.WHO in last.links) and (
        clause.verb is None or clause.links == {Marker.AND}
    )


def _is_an_infinitive(clause: Clause) -> bool:
    return any(Tense.INFINITIVE in word.tenses for word in clause.words[:2])


def _is_a_count(word: Word) -> bool:
    return word.text in ("point", "points") or (
        word.term is not None and NUMBER in word.term.senses
    )


def _is_situated(thing: Word, clause: Clause) -> bool:
    is_of_the_game = thing.term is not None and NAME not in thing.term.senses
    is_stressed = thing.clause.subject is Subject.IT  # `c'est celle de h1 qui prend`
    return is_of_the_game and (is_stressed or [w.text for w in clause.words[:2]] == ["est", "en"])


def _tells_of_him_alone(clause: Clause) -> bool:
    """`Vint Amaury, tout d'azur vêtu, qui s'inscrivit`"""
    earlier = clause.sentence.clauses[: clause.sentence.clauses.index(clause)]
    people = [term for one in earlier for term in one.terms if NAME in term.senses]
    has_others = any(one.holds(g.COMPANIONS) for one in earlier)
    return bool(people) and all(term.is_author for term in people) and not has_others


def bids(clause: Clause) -> bool:
    """`pose-moi en C4`"""
    is_of_him = clause.subject is Subject.NONE and "moi" in clause.keys
    return is_of_him and any(word.text == "moi" and word.is_hyphened for word in clause.words)


def is_only_a_name(clause: Clause) -> bool:
    names = [term for term in clause.terms if NAME in term.senses and not term.is_author]
    is_bare = all(word.term in names or word.text in g.TITLES for word in clause.words)
    return bool(names) and is_bare and not clause.links


def _is_bidden(clause: Clause, main: Clause | None) -> bool:
    """In dialogue, `vise la tête` is said to someone."""
    is_alone = main is None or main.person in (Person.NONE, Person.SECOND)
    is_alone &= [word.text for word in clause.words[:2]] != ["va", "pour"]
    is_urged = [word.text for word in clause.words[1:2]] == ["donc"]
    return is_alone and clause.verb is not None and (is_urged or not clause.verb.entry.is_noun)


def _opens_on_a_term(clause: Clause) -> bool:
    first = next((word for word in clause.words if not word.markers), None)
    return first is not None and first.term is not None and Marker.AND not in clause.links


def hear_request(clause: Clause, previous: Clause | None, owner: Voice, *, is_to_us: bool) -> None:
    """By PM, whatever is bidden is bidden of the herald."""
    is_for_a_player = previous is not None and (
        is_only_a_name(previous) or (clause.leans_on is previous and previous.voice is Voice.OTHER)
    )
    is_polite = clause.person is not Person.FIRST and clause.subject not in PEOPLE
    is_polite &= not any(word.term and word.among(POLITE) for word in clause.words[:3])
    is_bidden = not clause.holds(g.SUBJECTS - {"vous"}) and (
        clause.words[0].text != "vous" or clause.holds(POLITE)
    )
    is_bidden |= is_to_us and clause.subject is Subject.YOU and clause.holds(g.REFLEXIVES)
    is_clerical = clause.verb is not None and clause.verb.among(g.CLERICAL)
    is_clerical &= clause.place is not Place.SPEECH or not clause.holds(g.YOUR - {"votre"})
    is_to_us = is_clerical or (is_to_us and clause.place is not Place.SPEECH)
    is_to_us &= bool(clause.terms)
    is_asked = is_polite and (is_bidden or clause.holds(POLITE))
    is_for_us = any(word.text == "nous" and word.is_hyphened for word in clause.words)
    is_asked |= is_for_us and clause.subject is Subject.YOU
    # `Portez Amaury sur la liste`, from Amaury.
    is_for_him = clause.holds(g.ME) or any(term.is_author for term in clause.terms)
    if is_asked and (is_to_us or is_for_us or is_for_him) and not is_for_a_player:
        clause.is_request, clause.voice = True, owner


def hand_back(sentence: Sentence) -> None:
    """`Sa hache au poing, Colin entra`: what comes before a subject is his."""
    if sentence.place is not Place.STORY:
        return
    first = next((c for c in sentence.clauses if c.subject is not Subject.NONE), None)
    if first and first.subject in PEOPLE and not first.is_subordinate:
        for clause in sentence.clauses[: sentence.clauses.index(first)]:
            clause.voice, clause.person = first.voice, first.person


def lean(clause: Clause, main: Clause | None, last: Clause | None, owner: Voice) -> None:
    """A clause with no subject goes on from the last that had one."""
    has_verb = clause.verb is not None and Tense.PRESENT in clause.verb.tenses
    is_called = has_verb and main is not None and "," in clause.links and is_only_a_name(main)
    clause.voice = owner
    if last and _goes_on_a_list(clause, last):
        main = last if last.is_subordinate else last.leans_on
    if Marker.WHO in clause.links:
        lead = last.words[-1] if last and last.words else None
        # `le point qui reste`, `c'est le 11 qui`, `le pion qui est en d7`
        if last and lead and (_is_a_count(lead) or _is_situated(lead, clause)):
            clause.voice, clause.person = last.voice, Person.NONE
        else:
            is_own = lead and (lead.text in _ONESELF or (lead.term and lead.term.is_author))
            is_own = is_own or ("," in clause.links and _tells_of_him_alone(clause))
            clause.voice, clause.person = (owner if is_own else Voice.OTHER), Person.THIRD
    elif clause.verb is None and (_is_for_me(clause, last) or _concludes(clause, main, owner)):
        return
    elif has_verb and (is_called or (clause.place is Place.SPEECH and _is_bidden(clause, main))):
        clause.voice, clause.person = Voice.OTHER, Person.SECOND
    elif main and (clause.links.isdisjoint(_FRESH_START) or clause.verb or main.voice is owner):
        clause.leans_on = main
        is_an_interjection = len(main.words) <= 3 and not main.terms and clause.verb is None
        # `Prenez note : 8 en force`
        is_dictated = main.person is Person.SECOND and ":" in clause.links and clause.has(NUMBER)
        is_apart = main.voice is not owner and (is_dictated or not main.keywords)
        if is_apart and is_an_interjection and clause.place is not Place.STORY:
            clause.leans_on = None
            return
        is_apart &= _opens_on_a_term(clause)
        if is_apart and clause.place is not Place.STORY and not is_told(clause):
            clause.voice = Voice.UNKNOWN if main.person is Person.SECOND else owner
            clause.leans_on = None
        elif Marker.SO in clause.links and clause.place is Place.PLAIN and main.voice is not owner:
            clause.voice, clause.leans_on = Voice.UNKNOWN, None
        elif main.subject is not Subject.THING or clause.verb or clause.place is Place.PLAIN:
            clause.voice, clause.person = main.voice, main.person
