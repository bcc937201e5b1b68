"""Each clause's verb and subject, as far as its own words tell."""

from parsers.french import grammar as g
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Clause, Role, Sentence, Subject, Word
from parsers.french.verbs import NOT_FINITE, Tense

_TOLD = frozenset({Tense.SIMPLE_PAST, Tense.IMPERFECT})
_PRONOUNS = {
    **dict.fromkeys(("je", "j"), Subject.I),
    "tu": Subject.YOU,
    **dict.fromkeys(("il", "elle"), Subject.HE),
    **dict.fromkeys(("ils", "elles"), Subject.THING),
    "on": Subject.ANYONE,
    **dict.fromkeys(("c", "ca", "cela", "ceci"), Subject.IT),
}
_AS_FIRST_WORD = {"vous": Subject.YOU, "nous": Subject.ANYONE, "ce": Subject.IT}
_LEADS = (g.ADVERBS | g.NICETIES | {"comme"}) - {"heraut", "arbitre"}
_ARTICLES = frozenset("le la l un une".split())
_ONE_OF_THEM = g.DETERMINERS | {"celle", "celui"}
_OBJECT_PRONOUNS = g.CLITICS - g.SUBJECTS
_PARTICULAR = g.MY | g.HIS | g.DEFINITE
_MERE_CLITICS = g.CLITICS - g.DEFINITE
_LONGEST_INCISE = 4
_SELDOM_OF_SPEECH = frozenset({"FAIRE", "REPRENDRE"})
_AS_FOR = frozenset({"quant", "pour"})
PERSON_NOUNS = g.EPITHETS | g.COMPANIONS
_FIGHTERS = g.EPITHETS - g.TITLES - g.RANKS - g.COMPANIONS - {"cavalier", "danseur"}


def find_subjects(sentences: list[Sentence], words: list[Word]) -> None:
    for sentence in sentences:
        earlier = None
        for clause in sentence.clauses:
            clause.verb = _verb_of(clause, words)
            if _is_an_incise(clause, earlier, words) and clause.verb:
                clause.is_incise = True
                after = clause.words[clause.words.index(clause.verb) + 1 :]
                clause.subject = _subject(clause, [w for w in after if w.text != "t"][:5])
            elif _is_a_common_incise(clause):
                clause.is_incise, clause.subject = True, Subject.ANOTHER
            elif clause.words:
                clause.subject = _subject(clause, _before_the_verb(clause))
            if clause.subject is Subject.HE and _takes_up_a_topic(clause):
                clause.subject = Subject.IT
            if earlier is None and clause.verb and clause.subject is Subject.NONE:
                clause.subject = _set_apart(clause, sentence)
            if _shares_its_subject_with_the_author(clause):
                clause.subject = Subject.AUTHOR
            earlier = clause if clause.subject is not Subject.NONE else earlier


def _verb_of(clause: Clause, words: list[Word]) -> Word | None:
    for word in clause.words:
        if word.tenses and is_finite(word) and not _is_idle(word, words):
            return word
    return None


def _is_a_common_incise(clause: Clause) -> bool:
    """`« Je m'inscris ! » qu'il a dit`"""
    words, opening = clause.words, clause.sentence.words[0]
    if opening.text != "qu" or opening.is_capitalised or clause.sentence.words[1:2] != words[:1]:
        return False
    is_he = bool(words) and words[0].text in ("il", "elle") and len(words) <= _LONGEST_INCISE
    return is_he and words[-1].among(g.SPEECH)


def _shares_its_subject_with_the_author(clause: Clause) -> bool:
    """`Perrette et ses soldats sont de la partie`, from Perrette."""
    if clause.verb is None or clause.words[0].text not in g.HIS:
        return False
    first, *others = clause.sentence.clauses
    is_his_name = bool(first.words) and all(w.term and w.term.is_author for w in first.words)
    return is_his_name and others[:1] == [clause] and clause.links == {Marker.AND}


def _takes_up_a_topic(clause: Clause) -> bool:
    """`Quant à ma mise, elle sera de 8`"""
    first, *others = clause.sentence.clauses
    is_a_topic = first.verb is None and bool(first.keywords) and first.holds(_AS_FOR)
    return is_a_topic and others[:1] == [clause] and first.holds(g.MY)


def _set_apart(clause: Clause, sentence: Sentence) -> Subject:
    """`Son père, lui, entrait` has its subject ahead of a comma. `Colin, vise` calls to him."""
    if "," not in clause.links or len(clause.links) > 1:
        return Subject.NONE
    subjects = []
    for ahead in sentence.clauses[: sentence.clauses.index(clause)][:4]:
        head = _from_its_first_noun(ahead.words)
        is_named = bool(head) and (head[0].term is not None or head[0].text in g.TITLES)
        is_a_subject = is_told(clause) or any(term.is_author for term in ahead.terms)
        if (
            head
            and not ahead.verb
            and (is_a_subject if is_named else head[0].text in g.DETERMINERS)
        ):
            subjects.append((_noun_phrase(clause, head), clause.is_feminine))
    people = [one for one in subjects if one[0] not in (Subject.THING, Subject.PIECE)]
    subject, clause.is_feminine = people[0] if people else (Subject.NONE, None)
    return subject


def _is_idle(verb: Word, words: list[Word]) -> bool:
    """No verb after all: the label in `Force 8`, or the `allez` of `allez, 3 en 9`."""
    following = words[verb.index + 1 : verb.index + 2]
    before = words[verb.index - 1] if verb.index else None
    if before and before.tenses == {Tense.GERUND} and Tense.PARTICIPLE in verb.tenses:
        return True  # `étant pris`
    if verb.text == "dit" and before and before.text == "," and verb.index > 1:
        name, sequel = words[verb.index - 2].term, words[verb.index + 1 : verb.index + 3]
        if name and name.is_author and any(one.term and one.term.is_author for one in sequel):
            return True  # `Baudouin, dit le Noir`
    if verb.entry.is_noun and before and [word.text for word in following] == [":"]:
        return before.is_foreign and before.entry.is_a_word  # `Deuxième arme : épée`
    is_a_label = verb.entry.is_noun and any(word.text[-1].isdigit() for word in following)
    return verb.role is Role.EITHER and (is_a_label or verb.text in g.NICETIES)


def is_finite(word: Word) -> bool:
    return not word.tenses <= NOT_FINITE and word.role is not Role.NOUN


def is_told(clause: Clause) -> bool:
    """In a tense that only a story uses."""
    return clause.verb is not None and clause.verb.tenses - NOT_FINITE <= _TOLD


def speaks(clause: Clause) -> bool:
    """`il lança :` does; `il jeta son gant :` and `il fait chaud :` do not."""
    return any(
        word.among(g.SPEECH)
        and (Tense.SIMPLE_PAST in word.tenses or not word.among(_SELDOM_OF_SPEECH))
        and not (following and following.text in g.HIS | g.MY)
        for word, following in zip(clause.words, [*clause.words[1:], None], strict=False)
    )


def _before_the_verb(clause: Clause) -> list[Word]:
    if clause.verb is None:
        return clause.words[:8]
    place = clause.words.index(clause.verb)
    before, after = clause.words[:place], clause.words[place + 1 : place + 3]
    named = [word for word in after if word.term and word.term.is_author]
    if named and is_told(clause):
        if named[0] is after[0] and place <= 1 and not clause.words[0].entry.is_known:
            return named[:1]  # `Adonc parut Gersende`
        if clause.verb.among(g.MOTION):
            return named  # `Lors s'en vint messire Aymeric`
    for word in after:
        is_an_object = word.text == "nous" and Tense.YOU in clause.verb.tenses
        if word.is_hyphened and word.text in g.SUBJECTS and not is_an_object:
            before.append(word)
    return before


def _subject(clause: Clause, head: list[Word]) -> Subject:
    for place, word in enumerate(head):
        is_object = word.text == "elle" and place > 0 and head[place - 1].text in g.PREPOSITIONS
        if word.text in _PRONOUNS and not is_object and not (word.term and word.is_within):
            if word.text == "il" and _is_impersonal(clause):
                return Subject.IT
            clause.is_feminine = word.text == "elle"
            return _PRONOUNS[word.text]
    head = _from_its_first_noun(head)
    if clause.verb is None:
        return Subject.NONE
    if Marker.WHO in clause.links and not head:
        return Subject.NONE
    if head and head[0].text in _AS_FIRST_WORD and all(w.text in g.CLITICS for w in head[1:]):
        # `et vous concède la partie`
        is_object = head[0].text == "vous" and _is_singular(clause.verb) and bool(clause.links)
        return Subject.NONE if is_object else _AS_FIRST_WORD[head[0].text]
    if clause.verb.tenses == {Tense.YOU}:
        return Subject.YOU
    if clause.verb.tenses == {Tense.FUTURE} and clause.verb.text.endswith("ai"):
        return Subject.I  # old French leaves it out: `point ne chargeray`
    head = [word for word in head if word.term or word.text not in _MERE_CLITICS]
    has_a_noun = any(word.text not in g.DEFINITE for word in head)
    return _noun_phrase(clause, head) if has_a_noun else Subject.NONE


def _is_singular(verb: Word | None) -> bool:
    return (
        verb is not None and Tense.YOU not in verb.tenses and not verb.text.endswith(("z", "tes"))
    )


def _is_impersonal(clause: Clause) -> bool:
    """`il faut`, `il y a`, `il ne restait plus de vin`"""
    verb, words = clause.verb, clause.words
    after = words[words.index(verb) + 1 :][:2] if verb else []
    counts = any(w.text in g.INDEFINITE | g.OF or w.text[-1].isdigit() for w in after)
    is_left = verb is not None and verb.among(frozenset({"RESTER", "MANQUER"})) and counts
    is_there = clause.holds(frozenset({"y"})) and clause.holds(frozenset({"AVOIR"}))
    return is_left or is_there or clause.holds(g.IMPERSONAL)


def _from_its_first_noun(head: list[Word]) -> list[Word]:
    """Less what comes before a subject: adverbs, and `d'un bond`, `ce jour-là`."""
    start = 0
    while start < len(head) and not head[start].term:
        word = head[start]
        if not (word.markers or word.text in _LEADS or word.text.endswith("ment")):
            break
        start += 1
    head = head[start:]
    if head and head[0].text in g.PREPOSITIONS:
        names = (i for i, word in enumerate(head) if word.term and NAME in word.term.senses)
        return next((head[i:] for i in names if head[i - 1].text not in g.PREPOSITIONS), [])
    return head


def _noun_phrase(clause: Clause, head: list[Word]) -> Subject:
    first = head[0]
    noun = next((w for w in head if w.term or w.among(PERSON_NOUNS) or not w.entry.is_light), first)
    name = next((w.term for w in head if w.term and NAME in w.term.senses), None)
    is_someone = any(word.among(PERSON_NOUNS) for word in head[:4] if word.index <= noun.index + 1)
    speaks = clause.is_incise or (clause.verb is not None and clause.verb.among(g.SPEECH))
    clause.is_feminine = True if first.text in g.FEMININE else False if first.text == "le" else None
    if first.text in ("celle", "celui", "ceux", "celles"):
        return Subject.PIECE if _has_a_place(head) else Subject.THING
    if name and first.text in g.MY and name.start == first.index + 1 and not name.is_author:
        return Subject.SOMEONE  # `mon Pisteur`
    if name and (noun.term is name or noun.among(g.EPITHETS) or name.start <= noun.index + 1):
        clause.is_feminine = clause.is_feminine or looks_feminine(name.words[0].text) or None
        return Subject.AUTHOR if name.is_author else Subject.ANOTHER
    if name and name.is_author and not is_someone and first.text in g.DEFINITE and not noun.term:
        return Subject.EPITHET  # `le cadet de Brassac`
    is_theirs = first.text in g.YOUR or (name is not None and not name.is_author)
    if first.text in _PARTICULAR and _has_a_place(head) and not is_theirs:
        return Subject.PIECE  # `mon sergent de la 12`
    is_kin = noun.among(g.COMPANIONS) and first.text in g.MY | g.HIS and noun.text != "garde"
    if noun.term and not (is_kin or (is_someone and (speaks or first.text in g.INDEFINITE))):
        return Subject.THING if is_theirs else Subject.PIECE
    if is_someone:
        is_definite = first.text in g.DEFINITE or first.text == "notre"
        is_hero = is_definite and not is_theirs and any(w.among(g.EPITHETS) for w in head)
        if first.text == "mon" and noun.among(_FIGHTERS):  # `mon gaillard`
            return Subject.SOMEONE
        return Subject.EPITHET if is_hero else Subject.ANOTHER
    if first.text in g.MY or any(word.text in ("mien", "mienne") for word in head[:2]):
        return Subject.PIECE
    is_hero = first.text in ("le", "la", "l", "notre") and not is_theirs
    acts = any(term.words[0].role is not Role.NOUN for term in clause.keywords) and not speaks
    if acts and (is_hero or first.text in g.HIS):
        return Subject.SOMEONE
    if first.text in g.DETERMINERS or first.entry.is_known or not first.is_capitalised:
        is_a_speaker = speaks and (is_told(clause) or clause.is_incise)
        if is_a_speaker:
            return Subject.SOMEONE if is_hero and not clause.is_incise else Subject.ANOTHER
        return Subject.THING
    return Subject.ANOTHER


def _has_a_place(head: list[Word]) -> bool:
    """A number, or a notation such as `g1`."""
    return any(word.term and word.text[-1].isdigit() for word in head) or any(
        word.term and NUMBER in word.term.senses for word in head
    )


def looks_feminine(name: str) -> bool:
    return name.endswith(("e", "a", "beau", "haut", "aut", "nor", "is")) or name in g.FEMININE


def _is_an_incise(clause: Clause, earlier: Clause | None, words: list[Word]) -> bool:
    """A verb of speech, then its subject, after words that it reports."""
    verb = clause.verb
    if verb is None or (verb.term and not verb.among(g.SPEECH)) or clause.links - {",", "-"}:
        return False
    place, first = clause.words.index(verb), clause.words[0]
    if first is not verb and first.text not in _OBJECT_PRONOUNS:
        return False
    opening = next((word.text for word in clause.sentence.words if not word.is_sign), "")
    if first.text == "me" and opening in ("je", "moi"):
        return False  # `Je, Lothaire, me déclare`
    before = words[first.index - 1] if first.index else None
    after = clause.words[place + 1 : place + 3]
    if not (after and before and before.line == first.line and before.is_sign):
        return False
    if any(word.text not in _OBJECT_PRONOUNS for word in clause.words[:place]):
        return False
    if after[0].is_hyphened:
        pronoun = after[-1 if after[0].text == "t" else 0].text
        is_someone = pronoun in ("il", "elle") or (pronoun == "on" and before.text != ",")
        return is_someone and not clause.sentence.ends_with("?")
    ends_a_speech = before.text in '!?»"…' or words[first.index - 2].text in '»"'
    follows_a_story = earlier is not None and earlier.subject not in (
        Subject.I, Subject.YOU, Subject.PIECE, Subject.IT,
    )  # fmt: skip
    ends_a_speech |= first.text == "lui" and verb.among(g.SPEECH) and after[-1].among(g.COMPANIONS)
    if before.text in ".:(" or (follows_a_story and not ends_a_speech):
        return False
    is_named = (after[0].term and NAME in after[0].term.senses) or any(
        word.among(PERSON_NOUNS) for word in clause.words[place + 1 : place + 5]
    )
    is_someone = is_named or not after[0].entry.is_known or after[0].text in _ONE_OF_THEM
    if verb.among(g.SPEECH) and Tense.YOU not in verb.tenses:
        return bool(is_someone and (is_named or is_told(clause) or verb.text == "dit"))
    is_the_speaker = is_named or (ends_a_speech and after[0].text in _ARTICLES)
    return bool(is_the_speaker and is_told(clause))
