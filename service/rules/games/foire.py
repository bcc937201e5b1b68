"""The foire: a stand is its artisan's sign-up, and play is only the marking."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Annotated, Any

from parsers.moves.foire import MARKS, MASTERPIECE, VOCABULARY, Scene, StandPost
from parsers.moves.leaving import Leave
from parsers.moves.notes import VALIDATE
from parsers.moves.reading import Move
from parsers.moves.rp import Disowning
from parsers.moves.sign_up import SignUp
from parsers.pages.model import Image
from service.rules.core import seating
from service.rules.core.capabilities import Reseating, Simulated
from service.rules.core.events import Channel, Message
from service.rules.core.marks import Mark, MarkSheet, Passage, Picture, Remark, Submission, scale
from service.rules.core.notices import Misdirected, Refusal, WrongChannel
from service.rules.core.options import Options
from service.rules.core.state import Authored, Seat, Stage
from service.rules.core.surroundings import WIN
from service.rules.core.waits import Example, Length, Turning, Wait, prompt_waits
from service.rules.kits.judged_texts import Contest, ContestState, Piece, Step, foremost

# What a foire remembers.

MOST_IMAGES = 3


class Stand(Piece):
    # The échoppe, détail 1 and détail 2, as far as they go.
    images: Annotated[tuple[Image, ...], Authored()]
    left_out: int
    claims_masterpiece: bool

    def shows_the_same(self, other: "Stand") -> bool:
        content = {"text", "images", "claims_masterpiece"}
        return self.model_dump(include=content) == other.model_dump(include=content)


class Artisan(Seat):
    # None once it is withdrawn, after the deadline.
    stand: Stand | None
    # The one that it replaced, which comes back if it is withdrawn.
    former: Stand | None = None


class FoireState(ContestState[Artisan]):
    # What each artisan has won on this forum, by member.
    wins: dict[int, list[str]] = {}
    # Posts that were stands when they vanished: a moderator may only have been holding them.
    vanished: list[int | None] = []


Fair = Contest[Options, FoireState, Artisan]


# The marks of a stand, and what is put before the arbiter with it.

PICTURES = ("échoppe", "détail 1", "détail 2")
_MOST_WINS_SHOWN = 10
# Only to highlight the words: whether they claim anything was settled when the stand was read.
_CLAIM = re.compile(r"[(\[]?chefs?\W{0,3}d\W{0,2}(?:œ|oe)uvres?[)\]]?", re.IGNORECASE)

_OF_IMAGES = tuple(
    Mark(name, grades, group="Les images", asks=asks, required=True)
    for name, grades, asks in (
        ("ensemble", scale("ensemble"), "La beauté de l’échoppe"),
        ("détail", scale("détail"), "La beauté du détail 1"),
        (
            f"objet ou {MASTERPIECE}",
            tuple(replace(g, label=g.wording) for g in scale("objet") + scale(MASTERPIECE, 5, 10)),
            "La beauté du détail 2 ; revendiqué ou non, vous décidez si c’est un chef-d’œuvre",
        ),
    )
)
_OF_THE_TEXT = tuple(
    Mark(name, scale(name), group="Le texte", asks=asks, required=True)
    for name, asks in (
        ("expérience", "Connaît-on son métier, ses matières et ses tours de main ?"),
        ("rêve", "Fait-on voyager, par des provenances lointaines ?"),
        ("confiance", "Connaît-on la tradition, et quelque anecdote ?"),
        ("attestation", "Peut-on se prévaloir de concours déjà remportés ?"),
        ("éloquence", "A-t-on de l’humour, ou de l’emphase ?"),
    )
)


def marks_for(stand: Stand) -> tuple[Mark, ...]:
    return (*_OF_IMAGES[: len(stand.images)], *_OF_THE_TEXT)


def points_of_the_text(stand: Stand) -> int:
    note = stand.note or {}
    return sum(note.get(grade.wording, 0) for mark in _OF_THE_TEXT for grade in mark.grades)


def mark_sheet(stand: Stand, wins: list[str]) -> MarkSheet:
    return MarkSheet(
        marks_for(stand),
        remarks=tuple(_remarks(stand, wins)),
        pictures=tuple(map(Picture, PICTURES, stand.images)),
    )


def _remarks(stand: Stand, wins: list[str]) -> Iterator[Remark]:
    shown = len(stand.images)
    yield Remark(f"images : {', '.join(PICTURES[:shown])}" if shown else "aucune image")
    if stand.left_out:
        yield Remark("seules les trois premières images comptent")
    if stand.claims_masterpiece:
        lacking = "" if shown == MOST_IMAGES else ", mais n’a pas de détail 2"
        claims = tuple(Passage(*found.span()) for found in _CLAIM.finditer(stand.text))
        yield Remark(f"revendique un {MASTERPIECE}{lacking}", claims, bool(lacking))
    elif shown == MOST_IMAGES:
        yield Remark(f"ne revendique pas de {MASTERPIECE}")
    for win in wins[-_MOST_WINS_SHOWN:]:
        yield Remark(f"a déjà remporté : {win}")
    if len(wins) > _MOST_WINS_SHOWN:
        yield Remark(f"{len(wins)} victoires en tout")
    if not wins:
        yield Remark("aucune victoire connue sur ce forum")


# Putting up a stand, replacing it, and taking it down.


def put_up(fair: Fair, artisan: Artisan, post: StandPost, message: Message) -> None:
    """A new post keeps the stand that it replaces in reserve; an edit does not."""
    earlier = artisan.stand
    if message.channel in (Channel.BACKSTAGE, Channel.PM):
        raise WrongChannel("stand_in_the_topic").unmendable()
    stand = stand_of(fair, post, message)
    is_edit = earlier is not None and message.is_again(earlier.post)
    if earlier and is_edit and stand.shows_the_same(earlier):
        stand.serial, stand.note = earlier.serial, earlier.note
    artisan.former = artisan.former if is_edit else earlier
    artisan.stand, artisan.post = stand, message.post
    if message.channel is Channel.ENTERED:
        # Nobody could otherwise read it.
        fair.announce(
            "stand_entered", name=artisan.style, text=stand.text, images=len(stand.images)
        )
    if stand.left_out and not (earlier and is_edit and earlier.left_out == stand.left_out):
        data = {"name": artisan.name, "post": message.post, "left_out": stand.left_out}
        fair.announce_figures("images_left_out", **data)


def take_down(fair: Fair, artisan: Artisan) -> None:
    """The stand that it had replaced comes back. With none, he leaves the fair."""
    artisan.stand, artisan.former = artisan.former, None
    artisan.post = artisan.stand.post if artisan.stand else None
    fair.announce_figures(
        "stand_withdrawn",
        name=artisan.name,
        restored=artisan.stand is not None,
        post=artisan.post,
        may_post=fair.state.stage is Stage.SIGN_UP,
    )
    if artisan.stand is None and fair.state.stage is Stage.SIGN_UP:
        fair.seats.remove(artisan)
    elif artisan.stand is None:
        artisan.in_play = False


def stand_of(fair: Fair, post: StandPost, message: Message) -> Stand:
    if not post.is_whole:
        raise Refusal("images_alone" if post.images else "no_stand").unmendable()
    return Stand(
        serial=fair.next_serial(),
        post=message.post,
        text=post.text,
        images=post.images[:MOST_IMAGES],
        left_out=len(post.images[MOST_IMAGES:]),
        claims_masterpiece=post.claims_masterpiece,
    )


# Totals, and the fair as its templates see it. Only `accounts` holds marks.

View = dict[str, Any]


def total(fair: Fair, artisan: Artisan) -> int:
    """With the note as it stands, which may still be secret."""
    return artisan.stand.points + fair.correction(artisan) if artisan.stand else 0


def published_total(fair: Fair, artisan: Artisan) -> int:
    return total(fair, artisan) if artisan.in_play and fair.state.step is Step.SCORED else 0


def champions(fair: Fair) -> tuple[list[Artisan], bool]:
    """And whether the marks of the text had to decide."""
    return foremost([a for a in fair.seats if a.in_play], lambda a: _merit(fair, a))


def tableau(fair: Fair) -> View:
    artisans = fair.seats
    if fair.state.step is Step.SCORED:
        artisans = sorted(artisans, key=lambda a: (a.in_play, _merit(fair, a)), reverse=True)
    return {"step": fair.state.step, "artisans": [card(fair, artisan) for artisan in artisans]}


def card(fair: Fair, artisan: Artisan) -> View:
    stand, scored = artisan.stand, fair.state.step is Step.SCORED
    return artisan.model_dump(include={"name", "announced_as", "in_play", "post"}) | {
        "images": len(stand.images) if stand else 0,
        "claims_masterpiece": stand is not None and stand.claims_masterpiece,
        "total": total(fair, artisan) if scored and artisan.in_play else None,
    }


def detail(fair: Fair, artisan: Artisan) -> View | None:
    if artisan.stand is None:
        return None
    scored = fair.state.step is Step.SCORED and artisan.in_play
    return {
        "artisan": card(fair, artisan),
        "text": artisan.stand.text,
        "account": _account(fair, artisan) if scored else None,
    }


def accounts(fair: Fair) -> View:
    in_play = (artisan for artisan in fair.seats if artisan.in_play)
    ranked = sorted(in_play, key=lambda artisan: _merit(fair, artisan), reverse=True)
    return {"accounts": [_account(fair, artisan) for artisan in ranked]}


def honours(fair: Fair) -> View:
    winners, by_text = champions(fair)
    return {
        "champions": [artisan.style for artisan in winners],
        "total": total(fair, winners[0]) if winners else 0,
        "by_text": by_text,
        "alone": len(fair.pieces()) == 1,
    }


def _merit(fair: Fair, artisan: Artisan) -> tuple[int, int]:
    return total(fair, artisan), points_of_the_text(artisan.stand) if artisan.stand else 0


def _account(fair: Fair, artisan: Artisan) -> View:
    return {
        "name": artisan.name,
        "marks": list((artisan.stand and artisan.stand.note) or ()),
        "correction": fair.correction(artisan),
        "total": total(fair, artisan),
    }


# Stands: shown in refusals and help, and put up by simulated artisans.

# By the folder of their images.
_PITCHES = {
    "coutellerie": "Mon échoppe : Au Fil du Rasoir\nCouteaux, forces et tranchets, en fer des "
    "Pyrénées replié douze fois sur l’enclume. Mon grand-père en vendit un au bourreau de Tours, "
    "qui n’a jamais eu de réclamation.",
    "verrerie": "Mon stand : La Bulle d’Or\nHanaps et fioles soufflés à la cendre de fougère, "
    "selon un secret sorti de Venise dans une botte. Si légers qu’il faut les remplir pour "
    "qu’ils restent sur la table !",
    "ruches": "Mon échoppe : Le Rucher des Moines\nMiel de châtaignier, cierges de cire vierge et "
    "hydromel de trois hivers. L’abbé nous a primés deux fois, et ne se souvient que de la "
    "première.",
    "lutherie": "Mon stand : À la Vielle Amoureuse\nRebecs et luths en érable des Carpates, séché "
    "sept ans sous mon propre lit. Un sourd de Cahors a pleuré de les entendre ; il y a des "
    "témoins.",
    "cuirs": "Mon échoppe : Le Pied Léger\nHouseaux et poulaines en cuir de Cordoue, tanné à "
    "l’écorce et cousu de lin poissé. Une paire est allée trois fois à Compostelle, dont une "
    "sans son pèlerin.",
    "enluminure": "Mon stand : L’Azur et l’Or\nLivres d’heures sur vélin, au lapis venu de Perse "
    "à dos de mule. Chaque escargot des marges est peint d’après nature, ce qui explique les "
    "délais.",
    "parfums": "Mon échoppe : Les Sept Senteurs\nEau de rose d’Ispahan et pommes d’ambre, passées "
    "trois fois à l’alambic de cuivre. Une goutte, et votre voisin de sermon vous pardonne tout.",
}
# The herald's own posts show no address, not even one made up.


def stand(member: int, pick: Random) -> Example:
    """By the member's number, so that neighbours ply different trades."""
    trade, pitch = list(_PITCHES.items())[member % len(_PITCHES)]
    shown = pick.choice((1, 2, MOST_IMAGES, MOST_IMAGES, MOST_IMAGES))
    lines = [f"[img]https://images.example/{trade}/{n + 1}.jpg[/img]" for n in range(shown)]
    if shown == MOST_IMAGES and pick.random() < 0.5:
        lines.append("(chef-d’œuvre)")
    text = "\n".join([pitch, *lines])
    return Example("Pour dresser votre stand", text, private=False)


# The foire as a game. A stand is its artisan's sign-up, and play is only the marking.


class Foire(Contest[Options, FoireState, Artisan], Reseating, Simulated):
    id = "foire"
    title = "Foire des artisans"
    pitch = "Chacun présente son échoppe, en images et en boniment ; l’arbitre note les stands."
    options_type = Options
    state_type = FoireState
    prizes = ("champion",)
    labels = {"champion": "Prix de la foire", "images": "Images", "total": "Total"}
    vocabulary = VOCABULARY
    verbs = (VALIDATE, MARKS.verb)
    lets_withdraw = True
    judges_pictures = True

    @classmethod
    def length(cls, options: Options, players: int) -> Length:
        return prompt_waits(options)

    def scene(self, message: Message, seat: Artisan | None) -> Scene:
        return Scene(bool(seat and seat.stand and not seat.stand.images), message.revises)

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Artisan:
        earlier = self.seat_of(seat.member)
        artisan = Artisan(
            **dict(seat), stand=earlier and earlier.stand, former=earlier and earlier.former
        )
        assert isinstance(sign_up, StandPost)
        put_up(self, artisan, sign_up, message)
        return artisan

    def begin(self) -> None:
        if not self.seats:
            self.cancel()
            return
        self.turning = Turning.CLOSE
        self.wait_for(Step.MARKING)
        self._recall_wins()
        self.announce("stands_closed", names=[artisan.style for artisan in self.seats])

    def play(self, move: Move, message: Message, seat: Artisan | None) -> bool:
        if seat is None or not seat.in_play:
            return False
        if isinstance(move, StandPost):
            is_let_in = message.admitted or message.channel is Channel.ENTERED
            if self.state.stage is Stage.OVER or not is_let_in:
                raise Misdirected("sign_ups_closed")
            put_up(self, seat, move, message)
        elif isinstance(move, Disowning):
            self._withdraw(seat, message)
        return isinstance(move, StandPost | Disowning)

    def _withdraw(self, artisan: Artisan, message: Message) -> None:
        if self.state.stage is Stage.OVER:
            raise Misdirected("game_over")
        take_down(self, artisan)
        if self.state.stage is Stage.PLAY:
            self.tell_withdrawal(artisan)
        if message.channel is Channel.PM:
            self.acknowledge(artisan.member, "stand_withdrawn", restored=artisan.stand is not None)

    def follow_edit(self, moves: Sequence[Move], message: Message, *, deleted: bool) -> bool:
        if self.state.stage is not Stage.SIGN_UP:
            return False
        post = None if deleted else _stand_among(moves)
        if message.post in self.state.vanished and not deleted:
            self.state.vanished.remove(message.post)
            return post is not None and seating.play(self, post, message)
        artisan = self.seat_of(message.author.id)
        if artisan is None:
            return False
        if artisan.former and artisan.former.post == message.post:
            # What comes back must be what the topic shows.
            artisan.former = stand_of(self, post, message) if post and post.is_whole else None
        elif artisan.post != message.post:
            return False
        elif not deleted and any(isinstance(move, Leave) for move in moves):
            seating.remove(self, artisan)
        elif deleted or any(isinstance(move, Disowning) for move in moves):
            self.state.vanished += [message.post] if deleted else []
            take_down(self, artisan)
        elif post and post.is_whole:
            put_up(self, artisan, post, message)
        else:
            # It may be a slip of the hand, which should not cost a stand just before the deadline.
            raise Refusal("edit_leaves_no_stand", text=bool(post and post.text))
        return True

    def admit(self, moves: Sequence[Move], message: Message, seat: Artisan | None) -> bool:
        if seat is None or not seat.in_play or seat.post != message.post:
            return False
        if (post := _stand_among(moves)) and post.is_whole:
            put_up(self, seat, post, message)
        else:
            take_down(self, seat)
        return True

    def seat_latecomer(self, seat: Artisan) -> None:
        self._recall_wins()
        self.announce("latecomer", name=seat.style)

    def waits(self) -> list[Wait]:
        waits = super().waits()
        return (
            [replace(w, label="Stands") for w in waits]
            if self.state.stage is Stage.SIGN_UP
            else waits
        )

    def expire(self, wait: str) -> None:
        """Once the stands are closed, no wait has a deadline."""

    def seat_taken_over(self, seat: Artisan) -> None:
        if self.state.stage is Stage.PLAY:
            self._recall_wins()

    def _recall_wins(self) -> None:
        """For each artisan once, since a latecomer or a substitute may come after the deadline."""
        members = {artisan.member for artisan in self.seats} - self.state.wins.keys()
        facts = self.around.recall(WIN) if members else ()
        for member in sorted(members):
            own = (fact for fact in facts if fact.member == member)
            self.state.wins[member] = [
                f"{fact.value}, à « {fact.source} »" if fact.source else str(fact.value)
                for fact in own
            ]

    def publish(self) -> None:
        self.announce("closing", **honours(self))
        if self.pieces():
            self.announce_figures("accounts", **accounts(self))

    def forfeit(self, seat: Artisan) -> None:
        seat.in_play = False
        self.announce("leaves", name=seat.style)

    def pieces(self) -> dict[int, Piece]:
        return {a.key: a.stand for a in self.seats if a.in_play and a.stand}

    def role_of(self, seat: Artisan) -> str:
        return "stand"

    def marks_for(self, seat: Artisan) -> Sequence[Mark]:
        return marks_for(seat.stand) if seat.stand else ()

    def mark_sheet(self, submission: Submission) -> MarkSheet:
        artisan = self.seat(submission.seat)
        wins = self.state.wins.get(artisan.member, [])
        return mark_sheet(artisan.stand, wins) if artisan.stand else MarkSheet(())

    def preview(self) -> dict[str, Any] | None:
        return accounts(self) if self.state.stage is Stage.PLAY else None

    def traits(self, seat: Artisan) -> dict[str, str]:
        return {"Images": str(self.standing(seat)["images"])}

    def standing(self, seat: Artisan) -> dict[str, Any]:
        images = len(seat.stand.images) if seat.stand else 0
        return {"images": images, "total": published_total(self, seat)}

    def laureates(self) -> dict[str, list[str]]:
        return {"champion": [artisan.name for artisan in champions(self)[0]]}

    def examples(self, member: int, pick: Random) -> list[Example]:
        is_awaited = self.state.stage is Stage.SIGN_UP and self.seat_of(member) is None
        return [stand(member, pick)] if is_awaited else []

    def tableau(self) -> dict[str, Any]:
        return tableau(self)

    def situation(self, member: int) -> dict[str, Any]:
        artisan = self.seat_of(member)
        return {
            "artisan": artisan and card(self, artisan),
            "open": self.state.stage is Stage.SIGN_UP,
        }

    def detail(self, seat: Artisan) -> dict[str, Any] | None:
        return detail(self, seat)


def _stand_among(moves: Sequence[Move]) -> StandPost | None:
    return next((move for move in moves if isinstance(move, StandPost)), None)
