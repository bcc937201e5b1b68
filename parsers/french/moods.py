"""Whether each clause is stated, or denied, asked, supposed, or of another time."""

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
    Sentence,
    Subject,
    Voice,
)
from parsers.french.subjects import is_told, speaks
from parsers.french.verbs import Tense
from parsers.french.voices import is_a_second_thought, is_awaited
from parsers.french.wording import TIMES, by_its_words, is_between

# A kind of term: a condition that goes without saying, as `si je l'emporte` before a manoeuvre.
GRANTED = "granted"
_ENDS_A_FRAME = frozenset({Marker.BUT, Marker.SO, ";"})
_TAGS = g.QUESTION_WORDS | frozenset("c ca non pas ok hein accord".split())
_TAKING_DOWN = frozenset({"ECRIRE", "REPETER"})
_BREAKS = frozenset(",;:-/ ")
_ELSEWHEN = (Mood.PAST, Mood.LATER, Mood.SUPPOSED)
_A_COMMA = frozenset({","})
_LONGEST_TAG = 4
_NO = frozenset("non aucun aucune rien neant".split())


def assign_moods(sentences: list[Sentence]) -> None:
    frame, last, memory = Mood.STATED, None, None
    for sentence, following in zip(sentences, [*sentences[1:], None], strict=False):
        if not sentence.group and last:
            frame = _handed_on(last, sentence, frame)
        own = _from_host(sentence) if sentence.group else frame
        _assign(sentence, Mood.SUPPOSED if _only_weighs(sentence) else own)
        memory = _recall(sentence, memory)
        if following and _is_answered(sentence, following):
            sentence.clauses[0].mood = Mood.STATED
        if (
            sentence.lead
            and sentence.place is Place.BRACKET
            and _is_a_condition(sentence.clauses[0])
        ):
            host = sentence.lead.clause  # `Gifle à Éloi (s'il insiste)`
            host.mood = Mood.HEDGED if host.mood is Mood.STATED else host.mood
        is_what_was_said = sentence.lead is not None and sentence.lead.text == ":"
        if is_what_was_said and last and last.ends_with(":"):
            frame, last = Mood.STATED, None
        last = last if sentence.group else sentence


def _is_answered(question: Sentence, answer: Sentence) -> bool:
    """`Mon charisme ? Six.` is a label."""
    asked, first = question.clauses[0], answer.clauses[0]
    is_a_label = asked.mood is Mood.ASKED and asked.verb is None and bool(asked.keywords)
    is_a_value = first.verb is None and not first.foreign and (first.has(NUMBER) or first.has(NAME))
    return (
        is_a_label and is_a_value and asked.words[0].text in g.MY and answer.line == question.line
    )


def _only_weighs(sentence: Sentence) -> bool:
    """`Esquive ou charge…`"""
    if sentence.words[-1].text != "…":
        return False
    is_bare = all(clause.subject is Subject.NONE for clause in sentence.clauses)
    return is_bare and any(Marker.OR in one.links and one.terms for one in sentence.clauses)


def _recall(sentence: Sentence, memory: int | None) -> int | None:
    """Once a story turns to the past, its imperfects are of then. Gives the line of that memory."""
    for clause in (clause for clause in sentence.clauses if clause.place is Place.STORY):
        lead = (clause.leans_on or clause).verb if clause.verb is None else clause.verb
        is_imperfect = lead is not None and lead.tenses == {Tense.IMPERFECT}
        if is_imperfect and memory == sentence.line and Marker.NOW not in clause.markers:
            clause.mood = Mood.PAST if clause.mood in (Mood.STATED, Mood.HEDGED) else clause.mood
        elif clause.verb and not clause.is_subordinate:
            memory = None
        if Marker.PAST in clause.markers or clause.holds(g.REMEMBERING):
            memory = sentence.line
    return memory


def _handed_on(last: Sentence, sentence: Sentence, frame: Mood) -> Mood:
    """What a colon introduces runs to the end of its line, or is the next one."""
    is_story = sentence.place is Place.STORY and any(map(is_told, sentence.clauses))
    if is_story or (sentence.line != last.line and not last.ends_with(":")):
        return Mood.STATED
    for before, clause in pairwise(last.clauses):
        mood = _introduced(before) if ":" in clause.links else Mood.STATED
        if mood is not Mood.STATED and (mood is not Mood.HEDGED or not clause.words):
            return mood
    return frame if sentence.line == last.line else Mood.STATED


def _introduced(intro: Clause) -> Mood:
    """The mood of what follows a colon."""
    if is_a_second_thought(intro) or (Marker.IF in intro.links and intro.subject is Subject.IT):
        return Mood.STATED
    if intro.words and intro.words[-1].text in ("voila", "voici") and intro.mood is Mood.STATED:
        return Mood.STATED
    while intro.leans_on and (not intro.words or (intro.verb is None and intro.has(NAME))):
        intro = intro.leans_on
    opening = intro.sentence.clauses[0]
    if intro.words and Marker.DREAM in intro.words[-1].markers and intro.holds(g.CITING):
        return Mood.SUPPOSED  # `on écrit par exemple`
    if (
        intro.verb is None
        and opening.verb is None
        and opening.holds(g.CITING)
        and not opening.terms
    ):
        return Mood.SUPPOSED  # `Simulation, à ne pas jouer : …`
    is_a_complement = intro.verb is None and Marker.THAT in intro.links  # `pas que du rp`
    is_a_call = intro is opening and intro.links == {Marker.THAT}  # `que chacun l'entende :`
    if is_a_complement or is_a_call or (intro.is_subordinate and intro.subject is Subject.THING):
        return Mood.STATED
    is_dictated = intro.holds(_TAKING_DOWN) and intro.subject in (Subject.NONE, Subject.YOU)
    if is_dictated and intro.place is Place.SPEECH and not intro.foreign[1:]:
        return Mood.HEDGED  # `Héraut, écris : …`
    is_for_anyone = intro.subject in (Subject.IT, Subject.ANYONE, Subject.YOU) or not intro.verb
    is_for_anyone |= intro.person is Person.SECOND
    if intro.holds(g.CITING) and (is_for_anyone or intro.subject is Subject.THING):
        return Mood.SUPPOSED
    is_about_words = speaks(intro) or intro.holds(frozenset({"METTRE"}))
    if is_about_words and intro.voice is not Voice.AUTHOR:
        return Mood.SUPPOSED
    is_about_words |= not intro.foreign[1:]
    if intro.holds(frozenset({"FALLOIR"})) and is_about_words and not intro.holds(g.ME | {"en"}):
        return Mood.SUPPOSED
    if intro.holds(g.CITING) and not (intro.keywords or intro.holds(g.MY)):
        return Mood.HEDGED
    is_a_frame = intro.verb is None or intro.holds(g.SPEECH)
    is_a_frame &= intro.mood is not Mood.LATER or _lays_a_frame(intro)
    # `Correction de mon MP de tout à l'heure :`
    is_a_frame &= not (intro.verb is None and Marker.AMENDS in intro.markers)
    is_a_frame &= Marker.LEST not in intro.links
    if is_a_frame and intro.mood in (Mood.PAST, Mood.SUPPOSED, Mood.CONDITIONAL, Mood.LATER):
        return Mood.STATED if intro.keywords else intro.mood
    return Mood.STATED


def _from_host(sentence: Sentence) -> Mood:
    if sentence.lead is None or sentence.host is None:
        return Mood.STATED
    host = sentence.lead.clause
    is_listed = sentence.is_quoted and sentence.lead.text in ("ou", "et")
    if is_listed and any(clause.holds(g.CITING) for clause in sentence.host.clauses):
        return Mood.SUPPOSED  # `on écrit « a3 » ou « Cc3 »`
    if is_awaited(sentence) and (mood := _introduced(host)) is not Mood.STATED:
        return mood
    is_embedded = not sentence.lead.is_sign and sentence.is_quoted
    if is_embedded and host.holds(g.CITING) and host.subject in (Subject.ANYONE, Subject.YOU):
        return Mood.SUPPOSED  # `on écrit les coups façon « e4 »`
    if is_embedded and any(clause.subject is Subject.I for clause in sentence.clauses):
        is_said = host.voice is Voice.AUTHOR and host.holds(g.SPEECH) and is_told(host)
        return host.mood if is_said else Mood.SUPPOSED
    goes_on = any(w.index > sentence.words[0].index and not w.is_sign for w in sentence.host.words)
    has_figures = sentence.has(NUMBER)
    is_its_own = any(clause.subject is Subject.I for clause in sentence.clauses)
    completes = has_figures and not is_its_own and (host.keywords or host.mood is Mood.PAST)
    head = host.leans_on if host.verb is None and host.leans_on else host
    if has_figures and not is_its_own and head.mood is Mood.SUPPOSED and head.subject is Subject.I:
        return Mood.SUPPOSED  # `J'aurais bien joué (Force 8…)`
    is_asked_of = goes_on and host.mood in (Mood.ASKED, Mood.SUPPOSED)
    if is_embedded or is_asked_of or is_awaited(sentence) or completes:
        is_denied = host.mood is Mood.NEGATED and not (is_embedded or completes)
        return Mood.STATED if is_denied or host.mood is Mood.HEDGED else host.mood
    return Mood.STATED


def _assign(sentence: Sentence, frame: Mood) -> None:
    """`frame` is what earlier words have laid over the rest of the sentence."""
    clauses, before, main = sentence.clauses, None, None
    question, is_within = _start_of_the_question(sentence), False
    for number, clause in enumerate(clauses):
        if Marker.NOW in clause.markers or not clause.links.isdisjoint(_ENDS_A_FRAME):
            frame = (
                frame if frame is Mood.CONDITIONAL and Marker.SO in clause.links else Mood.STATED
            )
        if clause.subject in (Subject.AUTHOR, Subject.HE) and is_told(clause) and is_within:
            is_past_it = "," in clause.links and Marker.THAT not in clause.links
            frame = Mood.STATED if is_past_it else frame
        if is_within and clause.links == {" "}:  # with no sign at all, a new sentence
            frame = frame if frame is Mood.CONDITIONAL else Mood.STATED
        if is_within and clause.place is Place.STORY and clause.links == {",", Marker.AND}:
            frame = Mood.STATED
        if ":" in clause.links and before:
            frame = (
                _past_a_colon(frame, before) if is_within or frame is Mood.CONDITIONAL else frame
            )
            is_story = clause.place is Place.STORY and is_told(clause) and not clause.holds(g.ME)
            frame = frame if frame is not Mood.STATED or is_story else _introduced(before)
        own = _by_its_link(clause, before, main) or by_its_words(clause) or _by_leaning(clause)
        own = (by_its_words(clause) or own) if own is Mood.HEDGED else own
        if number > question and clause.links & {":", ";"} and not sentence.ends_with("?"):
            question = len(clauses)  # `je ne vois plus comment faire : j'abandonne`
        if number >= question and not (clause.is_request and _is_courteous(clause)):
            own = Mood.ASKED
        elif number + 1 == question < len(clauses) and clause.subject is not Subject.I:
            own = own or (None if clause.has(NUMBER) else Mood.HEDGED)
        is_weaker = own in (None, Mood.HEDGED) and frame is not Mood.STATED
        clause.mood = frame if is_weaker else own or Mood.STATED
        if before and before.terms and _is_turned_down(before, clause):
            before.mood = Mood.NEGATED
        if before and clause.links == _A_COMMA:
            _hedge_its_topic(clause, clauses[max(number - 3, 0) : number])
        is_enquired = before is not None and before.is_request and before.holds(g.SPEECH)
        if _is_a_condition(clause) and not is_enquired:  # `dites-moi si…`
            if main and main.verb and clause.links.isdisjoint({Marker.AND, Marker.BUT, ":", ";"}):
                _hang_on_condition(clauses[: number + 1], main)
            if not (main and main.keywords and clause.links == {Marker.IF}):
                frame = Mood.CONDITIONAL
        elif _lays_a_frame(clause):
            frame, is_within = clause.mood, clause.is_subordinate
        elif before and not clause.keywords and (clause.verb is None or clause.verb.markers):
            _answer(clause, before)
        before, main = clause, clause if clause.words and not clause.is_subordinate else main


def _past_a_colon(frame: Mood, before: Clause) -> Mood:
    """It is no longer plain that an earlier `si` or `pour que` holds."""
    if frame is Mood.STATED or before.holds(g.CITING | g.SPEECH):
        return frame
    is_over = frame is not Mood.CONDITIONAL and (before.terms or before.place is Place.ASIDE)
    return Mood.STATED if is_over else Mood.HEDGED


def _start_of_the_question(sentence: Sentence) -> int:
    """`Je m'inscris, c'est bien ici ?` asks only its last words."""
    clauses = sentence.clauses
    if not sentence.ends_with("?"):
        # `je ne vois plus comment faire` only tells of a question.
        direct = (n for n, c in enumerate(clauses) if Marker.ASKS in c.markers and _asks_first(c))
        return next(direct, len(clauses))
    asks = [n for n, clause in enumerate(clauses) if _is_interrogative(clause)]
    apart = ((n, c) for n, c in enumerate(clauses) if c.words and c.links & {",", ":"})
    tags = (n for n, c in apart if c.words[0].text in _TAGS or [w.text for w in c.words] == ["a"])
    # `Il lui lança : …?`
    said = (n for n, c in enumerate(clauses) if ":" in c.links and any(map(is_told, clauses[:n])))
    if (first := next(said, None)) is not None:
        return first
    first = min([*asks, *tags], default=0)
    if any(Marker.IF in clause.links for clause in clauses[:first]):
        return 0
    # `Le fléau, c'est permis ?`: what has no verb is what the question is about.
    is_a_tag = sum(len(clause.words) for clause in clauses[first:]) <= _LONGEST_TAG
    for number in range(first, 0, -1):
        before = clauses[number - 1]
        has_figures = any(word.text[-1].isdigit() for word in before.words)
        is_stated = before.subject is Subject.I or has_figures or (is_a_tag and before.terms)
        if is_stated:
            return number
    return 0


def _asks_first(clause: Clause) -> bool:
    asking = next((word for word in clause.words if Marker.ASKS in word.markers), None)
    is_denied = clause.holds(frozenset({"ne", "n"})) and clause.holds(frozenset({"VOIR"}))
    return not (is_denied and asking and clause.verb and clause.verb.index < asking.index)


def _is_interrogative(clause: Clause) -> bool:
    asks_who = Marker.WHO in clause.links and clause is not clause.sentence.clauses[0]
    return Marker.ASKS in clause.markers or (clause.is_inverted and not clause.is_incise) or (
        asks_who and "," in clause.links
    )  # fmt: skip


def _is_courteous(request: Clause) -> bool:
    words = request.sentence.words[:40]
    return not any(
        word.text in g.QUESTION_WORDS for word in words if word.index < request.words[-1].index
    )


def _hedge_its_topic(comment: Clause, near: list[Clause]) -> None:
    """Somebody may be called between the two."""
    topic = next((c for c in reversed(near[-2:]) if c.terms or len(c.words) > 2), None)
    if topic and topic.terms and _is_commented_on(topic, comment):
        is_amended = any(Marker.AMENDS in one.markers for one in near)
        topic.mood = topic.mood if is_amended else Mood.HEDGED


def _is_commented_on(topic: Clause, comment: Clause) -> bool:
    """`L'épée, c'est bon pour les damoiseaux`"""
    is_a_topic = topic.verb is None and topic.mood is Mood.STATED and bool(topic.words)
    is_resumed = comment.subject is Subject.IT or comment.holds(frozenset({"y", "en"}))
    is_a_comment = len(comment.words) > 2 and is_resumed
    is_only_a_thing = is_a_topic and len(topic.terms) == 1 and (
        topic.words[0].text in g.DEFINITE or (topic.words[0].text == "quant" and not comment.terms)
    )  # fmt: skip
    is_only_a_thing |= is_a_topic and topic.words[0].tenses == {Tense.INFINITIVE}
    return bool(is_only_a_thing and is_a_comment and not comment.keywords)


def _is_turned_down(topic: Clause, comment: Clause) -> bool:
    """`De bouclier, je n'en veux point`, `le bouclier, je le laisse`, `plus Aude mais Ninon`"""
    if Marker.BUT in comment.links and _is_no_longer(topic):
        return True
    if topic.verb or topic.leans_on or len(topic.terms) != 1 or comment.keywords:
        return False
    if topic.words[0].text in g.OF:
        is_curt = len(comment.words) == 1 and comment.holds(_NO | {"point"})
        return is_curt or (comment.mood is Mood.NEGATED and comment.holds(frozenset({"en"})))
    is_left = comment.verb is not None and comment.verb.among(g.GIVING_UP)
    is_left &= comment.mood is Mood.STATED and not comment.has(NUMBER)
    return is_left and topic.words[0].text in g.DEFINITE and comment.holds(g.DEFINITE)


def _is_a_condition(clause: Clause) -> bool:
    if clause.links <= _BREAKS:
        return False
    is_to_come = clause.verb is not None and Tense.FUTURE in clause.verb.tenses
    is_to_come &= not clause.links.isdisjoint({Marker.WHEN, Marker.LEST})
    if Marker.IF not in clause.links and not is_to_come:
        return False
    is_granted = clause.has(GRANTED) or _is_wondered(clause)
    return not (is_granted or clause.holds(g.BY_YOUR_LEAVE))


def _is_wondered(clause: Clause) -> bool:
    """`on verra s'il rit`"""
    before = clause.sentence.clauses[: clause.sentence.clauses.index(clause)][-1:]
    return clause.links == {Marker.IF} and any(
        [word.text for word in one.words[-1:]] == ["verra"] for one in before
    )


def _hang_on_condition(clauses: list[Clause], main: Clause) -> None:
    """A condition that comes last may be a mere afterthought."""
    while main.leans_on and main.subject is Subject.NONE:
        main = main.leans_on
    for clause in clauses[clauses.index(main) : -1]:
        is_put_off = clause.verb is not None and clause.verb.tenses == {Tense.FUTURE}
        if clause.mood is Mood.STATED:
            clause.mood = Mood.CONDITIONAL if is_put_off else Mood.HEDGED


def _lays_a_frame(clause: Clause) -> bool:
    """`Hier, …` holds for the whole sentence; `désolée pour hier, …` does not."""
    if clause.mood not in _ELSEWHEN:
        return False
    if Marker.THAT in clause.links and _denies_a_cleft(clause):
        return False
    if Marker.THAT in clause.links or Marker.LEST in clause.links:
        return clause.voice is Voice.AUTHOR and bool(clause.verb or clause.terms)
    leads = bool(clause.words) and not clause.markers.isdisjoint(TIMES)
    first = next((word for word in clause.words if not word.entry.is_light or word.markers), None)
    is_fronted = first is not None and bool(first.markers) and not clause.holds(g.NICETIES)
    return leads and is_fronted and (clause.verb is None or clause.mood is not Mood.PAST)


def _denies_a_cleft(clause: Clause) -> bool:
    """`Ce n'est pas le torse que je protège` denies the torse, and nothing after it."""
    before = clause.sentence.clauses[: clause.sentence.clauses.index(clause)][-1:]
    denials = (one for one in before if one.mood is Mood.NEGATED and one.terms)
    return any(one.subject is Subject.IT or one.is_request for one in denials)


def _answer(clause: Clause, before: Clause) -> None:
    """`Charge : non`, and `je m'inscris, mais demain`."""
    words = {word.text for word in clause.words}
    if ":" in clause.links and words and words <= _NO and len(before.words) <= 3:
        before.mood = Mood.NEGATED
        clause.markers.discard(Marker.AMENDS)
    elif Marker.MAYBE in clause.markers or (clause.mood in TIMES.values() and len(words) <= 4):
        is_bare = not (clause.foreign or clause.terms or Marker.AND in clause.links)
        before.mood = Mood.HEDGED if is_bare and before.mood is Mood.STATED else before.mood


def _by_its_link(clause: Clause, before: Clause | None, main: Clause | None) -> Mood | None:
    links = clause.links
    if links <= _BREAKS:
        return None
    if before and before.holds(g.DENYING) and _is_an_exception(clause):
        return None
    if Marker.INSTEAD in links or Marker.WITHOUT in links:
        return Mood.NEGATED
    if Marker.AND in links and _is_no_longer(clause):
        return Mood.NEGATED
    if Marker.AND in links and before and is_between(before) and not clause.foreign:
        return Mood.SUPPOSED
    if Marker.IF in links and [word.text for word in clause.words[:1]] == ["oui"]:
        return None
    if Marker.IF in links or Marker.LEST in links:
        return Mood.SUPPOSED
    if Marker.THAT in links and before and links.isdisjoint({",", ":", Marker.AND}):
        return _after_that(clause, before)
    if Marker.BECAUSE in links and before and before.mood is Mood.NEGATED:
        return Mood.SUPPOSED if before.subject is Subject.IT else None
    if Marker.IN_ORDER in links and main is None:
        return Mood.HEDGED
    if Marker.IN_ORDER in links and main:
        leader = main if main.verb or main.leans_on is None else main.leans_on
        is_there = any(word.text in ("la", "ici") for word in leader.words[-1:])
        is_a_price = any(w.term and NUMBER in w.term.senses for w in main.words[-1:])
        is_done = leader.verb is not None and leader.verb.tenses == {Tense.SIMPLE_PAST}
        is_his_errand = leader.mood is Mood.STATED and (
            leader.holds(g.MOTION) or is_there or is_a_price or is_done or bool(main.keywords)
        )
        return by_its_words(clause) or (Mood.STATED if is_his_errand else _weakened(main.mood))
    is_a_threat = main is not None and clause.person is Person.FIRST and clause.verb is not None
    if is_a_threat and main and Marker.OR in links and not (main.keywords and _is_his_own(main)):
        return Mood.CONDITIONAL
    if is_a_threat and main and Marker.AND in links and main.mood is Mood.STATED:
        is_a_dare = (
            main.verb is None and not main.terms and not main.leans_on and bool(main.foreign)
        )
        texts = [word.text for word in main.words]
        is_a_dare = is_a_dare or (not main.verb and ("encore" in texts[:1] or "plus" in texts[-1:]))
        if is_a_dare or (main.person is Person.SECOND and not main.is_request):
            return by_its_words(clause) or Mood.HEDGED
    if Marker.WHEN in links and not is_told(clause) and clause.place is not Place.STORY:
        return Mood.SUPPOSED
    return None


def _is_no_longer(clause: Clause) -> bool:
    """`les jambes, et plus le torse`"""
    is_bare = clause.verb is None and len(clause.terms) == 1 and not clause.has(NUMBER)
    is_bare &= not clause.foreign
    return is_bare and clause.words[0].text == "plus"


def _is_an_exception(clause: Clause) -> bool:
    return any(word.text == "sauf" and word.clause is clause for word in clause.sentence.words[:80])


def _is_his_own(clause: Clause) -> bool:
    """One of his choices, rather than something that he bids another do."""
    return clause.subject is Subject.I or clause.verb is None or clause.verb.entry.is_noun


def _weakened(mood: Mood) -> Mood:
    return Mood.HEDGED if mood in (Mood.STATED, Mood.NEGATED) else mood


def _after_that(clause: Clause, before: Clause) -> Mood | None:
    """It is asserted only by its author's `sachez que`, or where `que` stands for a noun."""
    if clause.is_request and Marker.ASKS in before.markers and _is_courteous(clause):
        return None
    if before.mood is not Mood.STATED:
        return Mood.SUPPOSED if before.mood is Mood.NEGATED else before.mood
    if before.words and before.words[-1].text in g.DURATIONS:
        return Mood.PAST  # `vingt ans que je joue les blancs`
    if clause.verb is None and before.holds(frozenset({"autre"})):
        return None  # `rien d'autre que sa cotte`
    if clause.subject is Subject.NONE:  # but for `c'est à Aude que va mon choix`
        return None if clause.verb and _is_cleft(before) else Mood.SUPPOSED
    if _is_cleft(before) or (clause.is_request and before.voice is Voice.AUTHOR):
        return None
    is_own = before.voice is Voice.AUTHOR
    if before.holds(g.ASSERTING) or (is_own and before.holds(g.OPINING | {"DIRE", "CRIER"})):
        return None
    last = before.words[-1] if before.words else None
    is_reported = before.holds(g.SPEECH | g.MUSING | g.OPINING)
    if last is None or (last.role is Role.NOUN and not is_reported):
        return None
    return Mood.HEDGED if is_own and before.holds(g.INTENT) else Mood.SUPPOSED


def _is_cleft(clause: Clause) -> bool:
    """`C'est avec joie que…`, and not `c'est faux que…`"""
    if clause.subject is not Subject.IT or clause.verb is None:
        return False
    after = [word for word in clause.words if word.index > clause.verb.index]
    is_placed = bool(after) and after[0].text in g.PREPOSITIONS
    return clause.verb.among(frozenset({"ETRE"})) and (is_placed or not clause.foreign)


def _is_past_a_turn(clause: Clause, main: Clause) -> bool:
    clauses = clause.sentence.clauses
    between = clauses[clauses.index(main) + 1 : clauses.index(clause)] if main in clauses else []
    return any(one.links & {Marker.BUT, Marker.SO, ":"} for one in between)


def _by_leaning(clause: Clause) -> Mood | None:
    main = clause.leans_on
    if main is None or ":" in clause.links or Marker.BUT in clause.links:
        return None
    if clause.words and clause.words[-1].text in ("voila", "voici"):
        return None  # `j'ai oublié mon geste, le voilà`
    if (Marker.IF in main.links and main.has(GRANTED)) or _is_past_a_turn(clause, main):
        return None
    if main.mood is Mood.NEGATED:
        is_listed = clause.verb is None and not clause.links.isdisjoint({Marker.AND, Marker.OR})
        is_listed |= len(clause.words) == 1 and clause.has(NUMBER) and main.has(NUMBER)
        return Mood.NEGATED if is_listed and main.verb else None
    is_apart = (
        (clause.verb is not None and is_told(clause))
        or Marker.SO in clause.links
        or (
            main.verb is None
            and clause.verb is None
            and main.mood in TIMES.values()
            and clause.has(NUMBER)
            and not _lays_a_frame(main)
        )
        or (Marker.IN_ORDER in main.links and clause.verb is not None)
        or Marker.NOW in clause.markers
        or (not main.keywords and bool(clause.words and clause.words[0].term))
        or (not main.keywords and Marker.DREAM in main.markers and main.verb is not None)
    )
    return None if is_apart or main.mood is Mood.STATED else main.mood
