"""The bal simplifié: inviting a dame, presenting oneself to a cavalier, and the dance."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace

from parsers.french import grammar as g
from parsers.french.glimpses import glimpsed
from parsers.french.model import NAME, NUMBER, Clause, Mood, Person, Place, Subject, Term, Voice
from parsers.french.model import Role as WordRole
from parsers.french.names import Named, untitled
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.verbs import Tense
from parsers.moves import balls, common, rp
from parsers.moves.balls import Ballot, DancerSignUp, Role, Unvote, read_dancer, read_votes
from parsers.moves.notes import ScoreReader
from parsers.moves.reading import BLANK, Move, Post, Reading, Sure, Vocabulary, reading
from parsers.moves.sign_up import CHARACTERISTICS, SignUp

IMITATION = "imitation"
_ROLES = {Role.DANSEUR: "cavalier", Role.DANSEUSE: "dame"}
MARKS = ScoreReader(
    {
        "poésie": "poesies?",
        "humour": "humour",
        "époque": "(?:(?:mots?|vocabulaire|langage) (?:d|de l) )?epoques?",
        "aisance": "aisance",
        IMITATION: "imitations?",
    },
    flags=(IMITATION,),
)


@dataclass(frozen=True)
class Approach(Move):
    """A cavalier's invitation, or a dame's choice. With no name, she accepts her only suitor."""

    is_lasting = True
    invites: bool = False
    names: tuple[Named, ...] = ()

    @property
    def missing(self) -> tuple[str, ...]:
        return ("names",) if len(self.names) != 1 else ()

    @property
    def plain(self) -> str:
        whom = self.names[0].written if len(self.names) == 1 else BLANK
        return f"J’invite {whom}" if self.invites else f"Je me présente à {whom}"


@dataclass(frozen=True)
class GuestSignUp(DancerSignUp):
    """A cavalier's invitation is part of his sign-up."""

    invited: tuple[Named, ...] = ()
    has_a_partner: bool = False

    @property
    def missing(self) -> tuple[str, ...]:
        must_invite = self.roles == (Role.DANSEUR,) and not self.has_a_partner
        return (*super().missing, *["invited"] * (must_invite and len(self.invited) != 1))

    @property
    def plain(self) -> str:
        role = next((word for role, word in _ROLES.items() if self.roles == (role,)), BLANK)
        whom = self.invited[0].written if len(self.invited) == 1 else BLANK
        invites = self.invited or "invited" in self.missing
        return f"Je m’inscris comme {role}{self.figures}{f' et j’invite {whom}' if invites else ''}"


@dataclass(frozen=True)
class Dance(Move):
    is_a_text = True
    prose: str = ""

    @property
    def plain(self) -> str:
        return self.prose


@dataclass(frozen=True)
class Scene(rp.Scene):
    role: Role | None
    has_a_partner: bool


_INVITES, _ACCEPTS, _WANTS, _BEGS, _TO_DANCE = "invites", "accepts", "wants", "begs", "to dance"
# In words: further on, `à faire craquer les coutures` is no part of an invitation.
_NEAR = 3
_A_PARTNER = "cavalier/cavaliere/partenaire"
_WORDS = (
    Slot(
        _INVITES,
        (NAME,),
        "INVITER|CONVIER|PRIER a/de danser"
        "|OFFRIR/PROPOSER/TENDRE mon/son bras|invitation|invitee|dame invitee",
    ),
    Slot(
        _ACCEPTS,
        (NAME,),
        "se PRESENTER|ACCEPTER|ACCEPTER coeur? invitation/invite/bras"
        "|REPONDRE a invitation|DIRE oui"
        "|oui pour/a|ETRE oui"
        f"|ACCORDER danse/main|PRENDRE bras|ETRE sa/ta/votre/la {_A_PARTNER}"
        f"|ACCEPTER etre {_A_PARTNER}"
        "|PRENDRE pour/comme cavalier",
    ),
    Slot(_WANTS, (NAME,), f"CHOISIR|DANSER avec|en couple|ma/mon {_A_PARTNER}|va pour|choix"),
    Words(
        _BEGS,
        "ACCORDER vous danse/main/honneur/bal|FAIRE vous honneur|VOULOIR vous danser|ACCEPTER vous"
        f"|VOULOIR vous etre ma {_A_PARTNER}|ETRE vous? ma {_A_PARTNER}|m ACCORDER danse/bras/main",
    ),
    Words(
        _TO_DANCE,
        "DANSER|la/cette danse|ce bal|ma/sa main|OUVRIR bal|ACCOMPAGNER|soiree|pavane|branle",
    ),
)


def _read(post: Post) -> Iterator[Reading]:
    context, scene = post.context, post.context.scene
    dancer = read_dancer(post)
    is_dancing = context.is_playing and not context.sign_ups_open
    if dancer and (not is_dancing or (dancer[0].declared and dancer[0].stated and not dancer[1])):
        yield from _sign_up(post, *dancer)
    elif "invited" in context.lacks(SignUp) and (names := _answer(post)):
        yield Sure(GuestSignUp(invited=names))
    elif is_dancing and (danced := list(_dance(post))):
        yield from danced
        return
    elif context.is_seated and not (is_dancing and rp.read_rp(post)[0]):
        yield from filter(None, [_approach(post, scene.role)])
    yield from read_votes(post)


def _answer(post: Post) -> tuple[Named, ...]:
    return tuple(post.form.take(post.form.filled(_INVITES, alone=True)) or _only_words(post))


def _only_words(post: Post) -> list[Named]:
    """A name by itself, of someone who has yet to sign up."""
    words = [
        word for word in post.form.message.words if not word.is_sign and not word.entry.is_light
    ]
    is_a_name = 0 < len(words) <= 3 and not any(word.entry.is_known for word in words)
    return [Named(post.form.message.written(words[0], words[-1]), ())] if is_a_name else []


def _sign_up(post: Post, dancer: DancerSignUp, doubt: Doubt | None) -> Iterator[Reading]:
    if not dancer.roles and (implied := _implied_role(post)):
        dancer, doubt = replace(dancer, roles=(implied,)), doubt or Doubt.LEFTOVER
    role = dancer.roles[0] if len(dancer.roles) == 1 else None
    approach = _approach(post, role, is_signing_up=True)
    move = GuestSignUp(**vars(dancer), has_a_partner=post.context.scene.has_a_partner)
    if (
        approach
        and isinstance(approach.move, Approach)
        and approach.move.invites
        and role is not Role.DANSEUSE
    ):
        yield reading(
            replace(move, invited=approach.move.names), doubt or getattr(approach, "why", None)
        )
    else:
        yield reading(move, doubt)
        yield from filter(
            None, [approach and reading(approach.move, doubt or getattr(approach, "why", None))]
        )


def _implied_role(post: Post) -> Role | None:
    """A cavalier invites, and a dame presents herself."""
    invites, accepts = (any(_guests(post, slot)) for slot in (_INVITES, _ACCEPTS))
    is_plain = invites != accepts and post.form.terms(NUMBER)
    return (Role.DANSEUR if invites else Role.DANSEUSE) if is_plain else None


def _dance(post: Post) -> Iterator[Reading]:
    disowning = list(rp.read_disowning(post))
    yield from disowning
    if not disowning or (post.context.is_public and rp.disowns_in_an_aside(post)):
        prose, doubt = rp.read_rp(post)
        if prose and (post.context.scene.owes_rp or disowning or post.context.is_entered):
            yield reading(Dance(prose), doubt)


def _approach(post: Post, role: Role | None, *, is_signing_up: bool = False) -> Reading | None:
    """Whoever makes the move of his own role may use the other's words as mere courtesy."""
    form = post.form
    is_cavalier = role is not Role.DANSEUSE
    own, other = (_INVITES, _ACCEPTS) if is_cavalier else (_ACCEPTS, _INVITES)
    form.doubt = None
    fills = [*_guests(post, own), *_guests(post, _WANTS), *(_begged(form) if is_cavalier else ())]
    if not is_cavalier:
        fills += [fill for fill in _guests(post, _INVITES) if fill.clause.has(_ACCEPTS)]
    for fill in form.said(_TO_DANCE) if not fills else ():  # `c'est avec vous que je danserai`
        if (cleft := form.message.cleft_before(fill.clause)) and cleft.holds(frozenset({"avec"})):
            fills += _spoken_to(form, fill)
    fills = fills or _hinted_at(form, own)
    if not fills and is_signing_up:
        fills = [replace(fill, doubt=Doubt.LEFTOVER) for fill in _last_named(form, role)]
    if not fills and post.context.lacks(Approach):
        fills = form.said(NAME)
    if not (fills or is_signing_up or post.context.scene.has_a_partner):
        fills = _partner_at_a_glance(form)
    if fills:
        names = tuple(name for name in form.take(sorted(fills, key=lambda f: f.term.start)) if name)
        return reading(Approach(is_cavalier, names), form.doubt)
    mistaken = [
        fill
        for fill in _guests(post, other)
        if fill.rank and fill.value and fill.clause.verb and not fill.doubt
    ]
    return Sure(Approach(not is_cavalier, tuple(form.take(mistaken)))) if mistaken else None


def _hinted_at(form: Form, own: str) -> list[Fill]:
    """He speaks of his move or of a partner, and of one player: that is worth a question."""
    cues = [*form.uttered(own), *form.said(_WANTS), *(Fill(True, t) for t in form.terms(_BEGS))]
    cues += [Fill(True, term) for term in form.terms(own) if form.is_his(term)]
    cues += [
        f
        for f in form.said(balls.ROLE)
        if [w.text for w in form.message.before(f.term)] in (["pour"], ["comme"])
        if f.clause.has(NAME)
    ]
    players = [
        term
        for term in form.terms(NAME)
        if term.senses[NAME].keys or any(w.text in g.TITLES for w in form.message.before(term))
        if not (term.is_author or _takes_it_back(term.clause))
        if term.clause.mood is not Mood.NEGATED and term.clause.speaker is not Voice.OTHER
    ]
    for cue in (cue for cue in cues if cue.doubt is None and cue.clause.speaker is Voice.AUTHOR):
        cleft = form.message.cleft_before(cue.clause)  # `c'est à Aude que va mon invitation`
        names = [t for t in form.terms(NAME) if t.clause is cleft and not t.is_author]
        is_to_her = any(one.holds(g.YOU) for one in (cleft, cue.clause) if one)
        names = names or [t for t in players if is_to_her and _is_called_by(t)]
        names = names or [t for t in players if t.clause.sentence is cue.clause.sentence] or players
        if (
            names
            and (_takes_it_back(cue.clause) or _is_to_the_ball(form, cue.term, None))
            and not cue.clause.holds(g.QUESTION_WORDS)
        ):
            name = min(names, key=lambda name: abs(name.start - cue.term.start))
            is_alone = {term.senses[NAME] for term in players} == {name.senses[NAME]}
            is_sure = is_alone and own in cue.term.senses and len(cue.term.words) > 1
            is_sure |= balls.ROLE in cue.term.senses and cue.clause.subject is Subject.I
            is_sure &= cue.clause.mood is Mood.STATED
            return [Fill(name.senses[NAME], name, doubt=None if is_sure else Doubt.LEFTOVER)]
    return []


def _is_called_by(name: Term) -> bool:
    """A title and a name that open their clause, as in `Dame Aude, …`."""
    first = name.clause.words[0]
    return first.text in g.TITLES and first.index == name.start - 1


def _partner_at_a_glance(form: Form) -> list[Fill]:
    """He speaks of dancing, and last names a player in words that are his own."""
    is_of_dancing = any(
        (fill.clause.mood is Mood.STATED or fill.clause.is_request)
        and fill.clause.place is not Place.STORY
        for kind in (_TO_DANCE, _BEGS, _ACCEPTS)
        for fill in glimpsed(form, kind)
        if kind is not _ACCEPTS or fill.clause.is_request
    )
    players = [f for f in glimpsed(form, NAME) if f.value.keys and not f.term.is_author]
    players = [fill for fill in players if _is_called_by(fill.term)] or players
    return players[-1:] if is_of_dancing else []


def _last_named(form: Form, role: Role | None) -> list[Fill]:
    """A cavalier must invite someone. A dame need not choose, and seldom names one idly."""
    named = (Fill(term.senses[NAME], term) for term in form.terms(NAME) if not term.is_author)
    others = [fill for fill in named if fill.clause.mood is not Mood.NEGATED]
    others = [fill for fill in others if fill.clause.voice is not Voice.OTHER] or others
    others = [fill for fill in others if _is_of_the_ball(fill.clause)] or others
    players = [fill for fill in others if fill.value.keys][-1:]
    return players or (others[-1:] if role is Role.DANSEUR else [])


def _is_of_the_ball(clause: Clause) -> bool:
    is_bidden = clause.person is Person.SECOND
    return not is_bidden and any(map(clause.has, (_INVITES, _ACCEPTS, _BEGS, _TO_DANCE)))


def _guests(post: Post, slot: str) -> Iterator[Fill]:
    form = post.form
    fills = [fill for fill in form.filled(slot) if not fill.term.is_author]
    fills = [fill for fill in fills if fill.value.keys or _may_be_a_member(form, fill.term)]
    if [word.text for fill in fills for word in form.message.before(fill.term)] == ["de", "a"]:
        fills = fills[1:]  # `de Mélisende à Aude`
    for fill in fills:
        if fill.cue and _is_to_the_ball(form, fill.cue, fill.term):
            named = fill.value if fill.value.keys else Named(untitled(fill.value.written), ())
            is_vague = (
                slot == _WANTS
                and not fill.clause.sentence.has(balls.ROLE)
                and len(fill.cue.words) == 1
                and fill.rank == 0
            )
            doubt = None if _if_she_will(fill) else fill.doubt
            yield replace(fill, value=named, doubt=doubt or (Doubt.STORY if is_vague else None))
    for fill in form.said(slot):
        is_named = any(one.cue is fill.term for one in fills)
        is_to_him = slot != _WANTS or (len(fill.term.words) > 1 and fill.clause.holds(g.YOU))
        if not is_named and is_to_him and _is_to_the_ball(form, fill.term, None):
            yield from _spoken_to(form, fill)


def _may_be_a_member(form: Form, name: Term) -> bool:
    """Not a verb, nor `le Ciel`."""
    return not (name.words[0].tenses or any(w.text == "le" for w in form.message.before(name)))


def _if_she_will(fill: Fill) -> bool:
    """`j'invite Aude, si elle passe par là`: an invitation always hangs on her."""
    clauses = fill.clause.sentence.clauses
    later = (c for c in clauses[clauses.index(fill.clause) + 1 :][:2] if g.Marker.IF in c.links)
    is_firm = fill.doubt is Doubt.MOOD and g.Marker.MAYBE not in fill.clause.markers
    is_firm &= fill.clause.verb is not None and Tense.PRESENT in fill.clause.verb.tenses
    return is_firm and any(clause.subject is Subject.HE for clause in later)


def _is_to_the_ball(form: Form, cue: Term, name: Term | None) -> bool:
    """Not so `j'invite Sibylle à boire`, nor `j'accepte une coupe de Renaud`."""
    word, after = cue.words[0], form.message.after(cue, 16)
    is_a_habit = word.tenses == {Tense.IMPERFECT} and not cue.clause.is_subordinate
    if (
        is_a_habit
        or _takes_it_back(cue.clause)
        or (word.role is WordRole.NOUN and form.is_his(cue) is False)
    ):
        return False
    near = [
        one
        for one in after
        if not (name and name.words[0].is_capitalised) or one.index < name.end + _NEAR
    ]
    for before, one in itertools.pairwise(near):
        is_a_deed = Tense.INFINITIVE in one.tenses or (
            one.is_foreign and one.text.endswith(("er", "ir", "re"))
        )
        if before.text in ("a", "se", "s") and is_a_deed and not one.is_capitalised:
            return bool(one.term and _TO_DANCE in one.term.senses) or one.text == "etre"
    if name is None:
        return not (form.complement(cue) or form.trails_off(cue))
    between = [one for one in after if one.index < name.start]
    is_of_a_thing = (
        bool(between) and between[-1].text in g.OF and any(w.is_foreign for w in between)
    )
    if any(word.text in ("celle", "celui") for word in between[:1]):
        is_of_a_thing = not cue.clause.sentence.has(_INVITES)
    return not (is_of_a_thing and between[0].text in g.DETERMINERS | {"celle", "celui", "avec"})


def _takes_it_back(clause: Clause) -> bool:
    return clause.verb is not None and clause.verb.among(frozenset({"RETIRER", "ANNULER"}))


def _spoken_to(form: Form, fill: Fill) -> Iterator[Fill]:
    """`Sibylle, je vous invite`, or `il se tourne vers Sibylle et l'invite`."""
    clause, word = fill.clause, fill.term.words[0]
    cleft = form.message.cleft_before(clause)
    has_a_pronoun = any(one.holds(g.YOU | {"lui"}) for one in (clause, cleft) if one) or any(
        one.text in ("l", "la") for one in form.message.before(fill.term)
    )
    has_a_pronoun |= (cleft is not None and cleft.has(NAME)) or len(fill.term.words) > 2
    is_bare = not clause.foreign and word.role is not WordRole.NOUN
    accepts = _ACCEPTS in fill.term.senses and word.text.startswith("accept")
    if word.role is WordRole.NOUN or not (has_a_pronoun or (accepts and is_bare)):
        if accepts and clause.person is Person.FIRST and not form.has_object(fill.term):
            yield replace(fill, value=None, doubt=Doubt.LEFTOVER)  # `j'accepte de grand cœur`
        return
    names = _names_near(form, fill.term)
    if len({term.senses[NAME] for term in names}) == 1:
        is_told = names[0].clause.place is Place.STORY and names[0].clause.voice is Voice.AUTHOR
        is_near = (
            is_told
            or names[0].clause.sentence is clause.sentence
            or (names[0].words[0].line == clause.sentence.line and not names[0].clause.foreign)
        )
        is_near &= names[0].clause.mood is not Mood.ASKED
        others = {
            t.senses[NAME] for t in clause.sentence.terms if NAME in t.senses and not t.is_author
        }
        is_near &= len(others) <= 1 or names[0].clause is cleft
        doubt = fill.doubt or (None if is_near else Doubt.LEFTOVER)
        yield replace(fill, value=names[0].senses[NAME], doubt=doubt)
    elif accepts and len(fill.term.words) > 1 and not names:
        yield replace(fill, value=None)


def _names_near(form: Form, cue: Term) -> list[Term]:
    others = [term for term in form.terms(NAME) if not term.is_author]
    own = [term for term in others if term.clause.sentence is cue.clause.sentence]
    cleft = form.message.cleft_before(cue.clause)
    if stressed := [term for term in own if term.clause is cleft]:
        return stressed
    if beside := [term for term in own if term.clause is cue.clause]:
        return beside
    called = [term for term in own if term.clause.verb is None]
    on_its_line = (t for t in others if t.words[0].line == cue.words[0].line and not own)
    called = called or [term for term in on_its_line if term.clause.verb is None][:1]
    near = [term for term in others if abs(term.words[0].line - cue.words[0].line) <= 1]
    is_answered = (
        len(near) > 1 and near[-1].start < cue.start and near[-1].clause.voice is Voice.AUTHOR
    )
    return called or own or (near[-1:] if is_answered else near)


def _begged(form: Form) -> Iterator[Fill]:
    """`Mahaut, m'accorderez-vous cette danse ?` is a question only in form."""
    asked = (
        c for c in form.message.clauses if c.mood is Mood.ASKED and c.holds(g.ME) and c.holds(g.YOU)
    )
    dances = [t for c in asked for t in c.terms if t.words[0].text.startswith("dans")]
    for term in form.terms(_BEGS) or dances[:1]:
        clause, names = term.clause, _names_near(form, term)
        names = [name for name in names if name.senses[NAME].keys or _may_be_a_member(form, name)]
        is_begged = clause.mood in (Mood.ASKED, Mood.STATED) and clause.speaker is not Voice.OTHER
        if (
            is_begged
            and len(names) == 1
            and g.Marker.WHO not in clause.links
            and not clause.holds(g.QUESTION_WORDS)
        ):
            is_called = (
                names[0].clause.verb is None and names[0].words[0].line == term.words[0].line
            )
            is_near = is_called or names[0].clause.sentence is clause.sentence
            is_sure = clause.speaker is Voice.AUTHOR and is_near
            yield Fill(names[0].senses[NAME], term, doubt=None if is_sure else Doubt.VOICE)


VOCABULARY = Vocabulary(
    (*common.WORDS, *CHARACTERISTICS, *balls.ROLES, *balls.VOTES, *rp.WORDS, *_WORDS),
    _read,
    (*common.MOVES, GuestSignUp, Approach, Ballot, Unvote, Dance, rp.Disowning),
)
