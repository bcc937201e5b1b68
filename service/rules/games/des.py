"""A dice table: no seats and no end. Any member rolls, and a post rolls once."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random
from typing import Any

from pydantic import BaseModel

from parsers.moves import des
from parsers.moves.des import Throw, Throws
from parsers.moves.dice_notation import Term
from parsers.moves.reading import Move
from parsers.moves.sign_up import SignUp
from service.rules.core.capabilities import Editable, Endless
from service.rules.core.events import Message
from service.rules.core.game import Game
from service.rules.core.history.deeds import digest
from service.rules.core.notices import Refusal
from service.rules.core.options import Options, YesOrNo
from service.rules.core.state import Seat, Stage, State
from service.rules.core.waits import Example, Wait

SEED_LIFE = timedelta(days=30)
MOST_THROWS, MOST_DICE, MOST_FACES, MOST_EXPLOSIONS = 10, 100, 1000, 100
_POSTS_REMEMBERED = 500


class TableOptions(Options):
    has_usual_rules = False

    # In a watched section, a topic's table ends with its seed, and a later roll opens another.
    passagere: YesOrNo = False


class Roller(BaseModel):
    name: str
    totals: list[int] = []


class TableState(State[Seat]):
    rollers: dict[int, Roller] = {}
    # Digests of all that each of the last posts has asked for, to notice a change.
    asked: dict[int, list[str]] = {}
    seeds_spent: int = 0
    is_seed_used: bool = False


class DiceTable(Game[TableOptions, TableState, Seat], Editable, Endless):
    id = "des"
    title = "Table de dés"
    pitch = "Chacun y lance ses dés quand il veut, et nul ne peut les reprendre."
    options_type = TableOptions
    state_type = TableState
    vocabulary = des.VOCABULARY
    prizes = ()
    has_seats = False
    has_tableau = False
    commands = frozenset({"clore", "arrêter", "confirmer", "arbitre"})

    @property
    def seeds_spent(self) -> int:
        return self.state.seeds_spent

    def enrol(self, seat: Seat, sign_up: SignUp, message: Message) -> Seat:
        raise AssertionError("it has no seats")

    def forfeit(self, seat: Seat) -> None:
        raise AssertionError("it has no seats")

    def begin(self) -> None:
        return

    def play(self, move: Move, message: Message, seat: Seat | None) -> bool:
        if not isinstance(move, Throws) or self.state.stage is Stage.OVER:
            return False
        if not message.is_public:
            raise Refusal("roll_in_the_topic").unmendable()
        if message.edited:
            raise Refusal("edit_rolls_nothing").unmendable()
        _check(move.throws)
        state, author = self.state, message.author
        if not state.is_seed_used:
            self.announce("first_roll", fingerprint=self.dice.fingerprint)
        results = [self._draw(one) if one.among else self._roll(one) for one in move.throws]
        roller = state.rollers.setdefault(author.id, Roller(name=author.name))
        roller.name, state.is_seed_used = author.name, True
        roller.totals += [result["total"] for result in results if "total" in result]
        self._remember(message, move.plain)
        self.announce("rolled", name=author.name, post=message.post, results=results)
        return True

    def follow_edit(self, moves: Sequence[Move], message: Message, *, deleted: bool) -> bool:
        asked = "" if deleted or not moves else moves[0].plain
        if digest(asked) not in self.state.asked.get(message.post or 0, [digest(asked)]):
            self._remember(message, asked)
            self.announce("changed", name=message.author.name, post=message.post, deleted=deleted)
        return True

    def _remember(self, message: Message, asked: str) -> None:
        """Replies that the forum has merged share one id."""
        post, known = message.post or 0, self.state.asked
        posts = known | {post: [*known.get(post, [])[-MOST_THROWS:], digest(asked)]}
        self.state.asked = dict(sorted(posts.items())[-_POSTS_REMEMBERED:])

    def _roll(self, throw: Throw) -> dict[str, Any]:
        assert throw.notation
        first, notation = len(self.dice.rolls), throw.notation
        most = first + MOST_EXPLOSIONS
        terms = []
        for term in notation.terms:
            dice = []
            for _ in range(term.count if term.faces else 0):
                most += 1
                dice.append(self._die(term, most))
            terms.append(_summed(term, dice))
        total = sum(term["value"] for term in terms)
        return {
            "notation": str(notation),
            "purpose": throw.purpose,
            "terms": terms,
            "total": total,
            "succeeds": notation.is_met_by(total) if notation.comparison else None,
            "rolls": self.dice.rolls[first:],
        }

    def _die(self, term: Term, most_rolls: int) -> list[int]:
        assert term.faces
        values = [self.dice.die(term.faces).value]
        while term.explodes and values[-1] == term.faces and len(self.dice.rolls) < most_rolls:
            values.append(self.dice.die(term.faces).value)
        return values

    def _draw(self, throw: Throw) -> dict[str, Any]:
        draw = self.dice.draw(throw.among)
        drawn = {"among": throw.among, "drawn": draw.items[0]}
        return drawn | {"purpose": throw.purpose, "rolls": draw.rolls}

    def open_waits(self) -> list[Wait]:
        """A seed that nobody has used is kept, so that a quiet topic is left alone."""
        wait = Wait(f"graine-{self.state.seeds_spent}", "Graine", SEED_LIFE)
        return [wait] if self.state.is_seed_used or self.options.passagere else []

    def expire(self, wait: str) -> None:
        if self.options.passagere:
            self.finish()
        else:
            self.state.seeds_spent, self.state.is_seed_used = self.state.seeds_spent + 1, False

    def standing(self, seat: Seat) -> dict[str, Any]:
        return {}

    def players(self) -> dict[str, dict[str, Any]]:
        rollers = self.state.rollers.values()
        return {one.name: {"jets": one.totals, "en_lice": False} for one in rollers}

    def laureates(self) -> dict[str, list[str]]:
        return {}

    def examples(self, member: int, pick: Random) -> list[Example]:
        return [Example("Pour lancer", "lance 2d6+1 pour escalader le mur", private=False)]

    def tableau(self) -> dict[str, Any]:
        return {}

    def situation(self, member: int) -> dict[str, Any]:
        return {}


def _check(throws: Sequence[Throw]) -> None:
    limits = {"throws": MOST_THROWS, "dice": MOST_DICE, "faces": MOST_FACES}
    if len(throws) > MOST_THROWS:
        raise Refusal("beyond_the_limits", **limits).unmendable()
    for throw in throws:
        dice = (
            [term for term in throw.notation.terms if term.faces is not None]
            if throw.notation
            else []
        )
        if not (dice or len(throw.among) > 1):
            raise Refusal("unreadable_roll", written=str(throw)).unmendable()
        faces = max([len(throw.among), *(term.faces or 0 for term in dice)])
        if sum(term.count for term in dice) > MOST_DICE or faces > MOST_FACES:
            raise Refusal("beyond_the_limits", **limits).unmendable()
        if not all(
            t.faces and 0 < (t.count if t.kept is None else t.kept) <= t.count for t in dice
        ):
            raise Refusal("unreadable_roll", written=str(throw)).unmendable()


def _summed(term: Term, dice: list[list[int]]) -> dict[str, Any]:
    """A die is the row of its explosions."""
    ranked = sorted(range(len(dice)), key=lambda n: sum(dice[n]), reverse=not term.lowest)
    kept = ranked[: term.kept]
    value = sum(sum(dice[n]) for n in kept) if dice else term.count
    shown = [{"values": values, "kept": n in kept} for n, values in enumerate(dice)]
    return {"value": term.sign * value, "negative": term.sign < 0, "dice": shown}
