"""What the two balls share: a dancer's role; and votes, which the soldats have too."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from parsers.french import grammar as g
from parsers.french.glimpses import is_glimpsed
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Mood, Person, Place, Subject, Term, Voice
from parsers.french.model import Role as WordRole
from parsers.french.names import Named
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.verbs import Tense
from parsers.moves.enrolling import ENROLS
from parsers.moves.reading import BLANK, Move, Post, Reading, reading
from parsers.moves.sign_up import SignUp, read_sign_up


class Role(StrEnum):
    DANSEUR = "danseur"
    DANSEUSE = "danseuse"
    EITHER = "indifférent"

    @property
    def other(self) -> "Role":
        return Role.DANSEUSE if self is Role.DANSEUR else Role.DANSEUR


@dataclass(frozen=True)
class DancerSignUp(SignUp):
    roles: tuple[Role, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        return (*super().missing, *["roles"] * (len(self.roles) != 1))

    @property
    def plain(self) -> str:
        return (
            f"Je m’inscris comme {self.roles[0] if len(self.roles) == 1 else BLANK}{self.figures}"
        )


@dataclass(frozen=True)
class Ballot(Move):
    """`undecided` is for `X ou Y`."""

    is_lasting = True
    names: tuple[Named, ...] = ()
    undecided: bool = False

    @property
    def missing(self) -> tuple[str, ...]:
        return () if self.names else ("names",)

    @property
    def plain(self) -> str:
        return f"Je vote pour {' et '.join(named.written for named in self.names) or BLANK}"


@dataclass(frozen=True)
class Unvote(Move):
    is_lasting = True

    @property
    def plain(self) -> str:
        return "Je retire mon vote"


ROLE, _LABEL, _VOTE, _UNVOTES, _ONESELF = "role", "role label", "vote", "unvotes", "oneself"
_COSTUME, _PICKS, _URN = "costume", "picks", "urn"
_LIKE = g.ADJECTIVES | {"costume"}
_BEING = frozenset({"ETRE", "DANSER"})
ROLES = (
    Words(
        ROLE,
        {
            Role.DANSEUR: "danseur|cavalier|en voici/voila un",
            Role.DANSEUSE: "danseuse|cavaliere|dame|en voici/voila une",
            Role.EITHER: "indifferent|indifferente|indifferemment|peu m? importe|n importe lequel"
            "|n importe quel role|m est egal",
        },
    ),
    Words(_LABEL, "role|cote|au nombre|au rang|parmi|chez|liste|ETRE des|rang|registre|colonne"),
)
VOTES = (
    Slot(
        _VOTE,
        (NAME, _ONESELF),
        "VOTER|REVOTER|vote|suffrage|ma voix|voix pour|bulletin"
        "|DONNER/ACCORDER/APPORTER/OFFRIR voix/vote/suffrage|se PRONONCER pour",
    ),
    Words(_COSTUME, "costume|tenue|deguisement|toilette|robe"),
    Words(
        _PICKS, "choix|CHOISIR|DESIGNER|ELIRE|TRANCHER|meilleur/meilleure|plus beau/belle|prefere"
    ),
    Words(_URN, "urne"),
    Words(_ONESELF, "moi meme|mon costume"),
    Words(_UNVOTES, "RETIRER/ANNULER/REPRENDRE/SUPPRIMER/EFFACER vote/suffrage|RETIRER ma voix"),
)


def read_dancer(post: Post) -> tuple[DancerSignUp, Doubt | None] | None:
    form = post.form
    roles = list(_roles(post))
    found = read_sign_up(post, ("charisme",), ("force", "intelligence"), evidence=roles)
    if found is None:
        return None
    roles = roles or _any_role(form)
    # `Je m'inscris en dame, et comme cavalier je choisis Renaud`
    roles = [fill for fill in roles if not _is_a_topic(form, fill)] or roles
    roles = [
        f for f in roles if f.clause.has(ENROLS) or not (f.clause.foreign or f.clause.holds(_LIKE))
    ] or roles
    # `Il s'inscrit parmi les danseurs, non sans lorgner les danseuses`
    is_declared = any(fill.clause.has(ENROLS) and not fill.doubt for fill in roles)
    idle = [f for f in roles if is_declared and not f.clause.has(ENROLS) and _is_an_object(f)]
    chosen = form.take([fill for fill in roles if fill not in idle])
    chosen = [Role.EITHER] if Role.EITHER in chosen else chosen
    move, doubt = DancerSignUp(**vars(found[0]), roles=tuple(chosen)), found[1]
    is_plain = all(
        fill.doubt is None or (doubt is None and fill.doubt is Doubt.VOICE)
        for fill in form.best(roles)
    )
    is_in_a_story = any(clause.place is Place.STORY for clause in form.message.clauses)
    if move.missing and is_in_a_story and not (move.stated or post.context.lacks(SignUp)):
        doubt = doubt or Doubt.STORY
    return move, doubt or (None if is_plain else Doubt.VOICE)


def _is_an_object(role: Fill) -> bool:
    clause = role.clause
    return not clause.draft and any(word.role is not WordRole.NOUN for word in clause.foreign)


def _is_a_topic(form: Form, role: Fill) -> bool:
    sequel = [word.text for word in form.message.words[role.term.end : role.term.end + 2]]
    is_fronted = role.clause.words[0].text == "pour" and sequel[:1] == [","]
    return sequel[is_fronted : is_fronted + 1] in (["je"], ["j"])


def _is_sought(form: Form, role: Fill) -> bool:
    """`Je trouverai bien une danseuse`, `je plains la danseuse`"""
    is_one = any(word.text in g.INDEFINITE for word in form.message.before(role.term, 2))
    verb = role.clause.verb
    if verb and verb.is_foreign and any(w.text == "la" for w in form.message.before(role.term)):
        return verb.index < role.term.start
    is_lacking = role.clause.subject is Subject.IT or role.clause.holds(frozenset({"MANQUER"}))
    return is_one and verb is not None and not (is_lacking or verb.among(_BEING | g.CLERICAL))


def _any_role(form: Form) -> list[Fill]:
    """Failing one that is declared, the one that he speaks of is worth a question."""
    spoken = [fill for fill in form.said(ROLE, requests=True) if not _is_sought(form, fill)]
    named = (term for term in form.terms(ROLE) if term.clause.mood is not Mood.NEGATED)
    spoken = spoken or [
        fill
        for fill in (Fill(term.senses[ROLE], term) for term in named)
        if not _is_sought(form, fill) and form.is_his(fill.term) is None
    ]
    spoken = [fill for fill in spoken if fill.term.words[0].text != "dame"] or [
        fill for fill in spoken if not fill.clause.has(NAME) and fill.clause.holds(g.ME)
    ]
    is_one = len({fill.value for fill in spoken}) == 1
    return [replace(fill, doubt=Doubt.LEFTOVER) for fill in spoken if is_one]


def _roles(post: Post) -> Iterator[Fill]:
    """A role is declared, never guessed from what the story calls him."""
    form, message = post.form, post.form.message
    for fill in form.said(ROLE, requests=True):
        term, clause = fill.term, fill.clause
        after = message.after(term, 2)
        is_a_title = bool(after) and after[0].term is not None and NAME in after[0].term.senses
        lead = message.words[max(term.start - 5, 0) : term.start]
        lead = [word for word in reversed(lead) if word.line == term.words[0].line]
        texts = [word.text for word in lead]
        is_as = texts[:1] in (["comme"], ["que"], ["qu"], ["en"]) or "qualite" in texts[:2]
        is_labelled = (
            any(w.term and _LABEL in w.term.senses for w in lead[:3]) or "liste" in texts[:2]
        )
        is_labelled |= [word.text for word in after] == ["de", "plus"]
        is_labelled |= term.words[0].text == "en" and term is not form.terms(ROLE)[0]
        is_enrolled = clause.has(ENROLS) and not any(
            word.is_foreign or (word.term and NAME in word.term.senses) for word in lead[:2]
        )
        is_his = (
            clause.subject is Subject.I and clause.holds(_BEING | {"FAIRE"}) and not clause.foreign
        )
        is_bare = (
            fill.rank > 0
            and len(clause.foreign) <= (term.words[0].text != "dame")
            and (clause.verb is None or clause.subject is Subject.IT)
            and not (lead and lead[0].text in g.MY | g.DEFINITE)
            and not (clause.foreign and {"comme", "en"}.intersection(texts[:2]))
            and not clause.has(NAME)
            and not (clause.leans_on and clause.leans_on.foreign and texts[:1] in (["un"], ["une"]))
            and term.words[0].text != "dames"
        )
        is_a_cry = (
            term.words[0].text == "dame"
            and not (is_as or is_labelled)
            and (clause.sentence.ends_with("!") and not clause.sentence.has(NUMBER))
        )
        is_dressed = (
            bool(clause.foreign or clause.has(NAME)) and not clause.has(ENROLS) and not is_his
        )
        is_a_title |= texts[:1] == ["ma"]  # `à être ma dame`
        if is_a_title or is_a_cry or (after and after[0].text in g.OF and form.complement(term)):
            continue
        if (
            is_labelled
            or is_enrolled
            or is_his
            or (is_as and not is_dressed)
            or (is_bare and not is_as)
        ):
            yield fill


def read_votes(post: Post) -> Iterator[Reading]:
    form, context = post.form, post.context
    form.doubt = None
    fills = [
        replace(fill, value=_named(post, fill.term), doubt=fill.doubt or _doubt(form, fill))
        for fill in form.filled(_VOTE, alone=context.lacks(Ballot) == ("names",))
        if fill.cue is None or _is_a_vote(form, fill.cue)
        if not (fill.term.is_author and form.is_his(fill.cue or fill.term))  # `bulletin de X`
    ]
    fills += _for_oneself(post)
    if all(fill.doubt for fill in fills):
        fills = [fill for fill in _beside_a_name(post) if not (fills and fill.doubt)] or fills
    fills = fills or _vote_at_a_glance(form)
    taken_back = form.best(form.said(_UNVOTES, requests=True))
    after_it = [
        fill for fill in fills if not taken_back or fill.term.start > taken_back[-1].term.start
    ]
    if names := form.take(after_it):
        is_undecided = any(fill.is_alternative for fill in form.best(after_it))
        yield reading(Ballot(tuple(names), is_undecided), form.doubt)
    elif taken_back:
        yield reading(Unvote(), taken_back[-1].doubt)


def _named(post: Post, term: Term) -> Named:
    if _ONESELF in term.senses:
        return post.context.players.named(post.context.author, beginnings=False)
    named: Named = term.senses[NAME]
    return named if named.keys else post.context.players.loosely(named.written)


def _is_a_vote(form: Form, cue: Term) -> bool:
    word, clause = cue.words[0], cue.clause
    if word.role is not WordRole.NOUN:
        is_long_ago = word.tenses == {Tense.PARTICIPLE} and bool(clause.foreign)
        before = form.message.before(cue, 2)
        is_urged = Tense.INFINITIVE in word.tenses and any(
            one.term and NAME in one.term.senses and not one.term.is_author for one in before
        )
        return word.tenses != {Tense.IMPERFECT} and not is_long_ago and not is_urged
    if form.is_his(cue) is False:
        return False
    return (
        not clause.foreign[1:]
        or clause.holds(frozenset("ALLER REVENIR PORTER CHANGER".split()))
        or (clause.verb is None)
    )


def _doubt(form: Form, fill: Fill) -> Doubt | None:
    """A stranger's name may be a mere word of the story."""
    if any(
        word.term and ROLE in word.term.senses for word in form.message.before(fill.term, 2)[1:]
    ):
        return Doubt.LEFTOVER  # `le cavalier de Mahaut`
    is_unknown = NAME in fill.term.senses and not fill.value.keys
    return Doubt.STORY if is_unknown and fill.rank == 0 else None


def _beside_a_name(post: Post) -> list[Fill]:
    """`Aude ? Elle a mon vote`: his vote, and nobody tied to it but the one player he names."""
    form = post.form
    cues = [f for f in form.uttered(_VOTE) if form.is_his(f.term) or f.term.words[0].text in g.MY]
    cues += [
        fill
        for fill in form.said(_VOTE)
        if fill.term.words[0].role is WordRole.VERB and form.message.after(fill.term)
    ]
    chosen = [t for t in form.terms(NAME) if t.clause.subject is Subject.IT and t.senses[NAME].keys]
    weighed = [
        t
        for t in form.terms(_VOTE)
        if t.clause.person is Person.FIRST and t.clause.mood is Mood.PAST
    ]
    if weighed and chosen and chosen[-1].start > weighed[0].start and not cues:
        # `J'allais voter Isaure, et ce sera Maëlys`
        return [Fill(chosen[-1].senses[NAME], chosen[-1], doubt=Doubt.LEFTOVER)]
    cues = cues or [fill for fill in form.uttered(NUMBER) if fill.term.words[0].text == "+1"]
    is_to_us = post.context.is_private
    cues = cues or [f for f in form.uttered(_VOTE) if f.rank and (is_to_us or not f.clause.foreign)]
    if is_to_us or any(fill.clause.place is not Place.STORY for fill in form.uttered(_PICKS)):
        cues = cues or ([] if form.terms(ROLE) and form.terms(NUMBER) else form.uttered(_COSTUME))
    cues = cues or form.said(_URN)
    lines = {fill.clause.sentence.line for fill in cues}
    names = [term for term in form.terms(NAME) if term.senses[NAME].keys and not term.is_author]
    names = [term for term in names if term.clause.mood is not Mood.NEGATED]
    stressed = (f for f in cues if f.term.words[0].text in g.MY and f.clause.holds(g.AUXILIARIES))
    # `Aude a ma voix`
    having = [t for f in stressed for t in names if t.clause is f.clause and t.end < f.term.start]
    # `C'est au costume d'Aude que va ma voix`
    having += [t for f in cues for t in names if t.clause is form.message.cleft_before(f.clause)]
    clefts = having or [
        term
        for fill in cues
        for term in names
        if Marker.WHO in fill.clause.links and 0 <= fill.clause.words[0].index - term.end <= 2
    ]
    if clefts and cues[0].doubt is None:  # `c'est Ninon qui a mon suffrage`
        return [Fill(clefts[0].senses[NAME], clefts[0])]
    pronouns = [
        fill
        for fill in cues
        for clause in (fill.clause, form.message.cleft_before(fill.clause))
        if clause and clause.holds(frozenset({"lui", "elle"})) and not fill.doubt
    ]
    if pronouns and (last := [term for term in names if term.start < pronouns[0].term.start][-1:]):
        doubt = Doubt.LEFTOVER if len({term.senses[NAME] for term in names}) > 1 else None
        return [Fill(last[0].senses[NAME], last[0], doubt=doubt)]  # `je lui donne ma voix`
    near = [term for term in names if term.words[0].line in lines] or names
    near = [
        term for term in near if any(term.clause.sentence is f.clause.sentence for f in cues)
    ] or near
    near = [term for term in near if term.clause.voice is not Voice.OTHER] or near
    near = [term for term in near if term.clause.mood is Mood.STATED] or near
    if not cues or form.terms(_UNVOTES):
        return []
    if len({term.senses[NAME] for term in near}) > 2:
        near = [term for term in near if term.start < cues[-1].term.start][-1:]
    return [Fill(term.senses[NAME], term, doubt=Doubt.LEFTOVER) for term in near]


def _vote_at_a_glance(form: Form) -> list[Fill]:
    """A word of voting, and a player's name just after it."""
    return [
        Fill(name.senses[NAME], name, doubt=Doubt.STORY)
        for name in form.labelled(_VOTE)
        if NAME in name.senses and name.senses[NAME].keys and not name.is_author
        if is_glimpsed(form, name) and name.clause.mood in (Mood.STATED, Mood.HEDGED)
        if name.clause.subject in (Subject.I, Subject.NONE) and name.clause.voice is Voice.AUTHOR
        if not form.terms(_UNVOTES)
    ][-1:]


def _for_oneself(post: Post) -> list[Fill]:
    message = post.form.message
    own = post.context.players.named(post.context.author, beginnings=False)
    return [
        replace(fill, value=own)
        for fill in post.form.said(_VOTE)
        if [word.text for word in message.after(fill.term)] == ["pour", "moi"]
        if _is_a_vote(post.form, fill.term)
    ]
