"""Notes from several hands: one never takes another's place without a word to both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from parsers.moves.commands import Command
from service.rules.core.capabilities import Judged
from service.rules.core.events import Said
from service.rules.core.game import AnyGame
from service.rules.core.marks import Submission
from service.rules.core.notices import Kind, Refusal
from service.rules.core.state import Signature

EMPTY_NOTE = "rien"


def note_command(game: AnyGame, submission: Submission, wordings: Sequence[str]) -> Command:
    target = submission.target or game.seat(submission.seat).name
    argument = f"{target} : {', '.join(wordings) or EMPTY_NOTE}"
    return Command(submission.verb, argument, f"{submission.verb} {argument}", target=target)


def title_of(game: AnyGame, submission: Submission) -> str:
    """Its author, or its two."""
    seats = [submission.seat, *([submission.rival.seat] if submission.rival else [])]
    return " contre ".join(game.seat(key).name for key in seats)


@contextmanager
def signed(game: AnyGame, said: Said) -> Iterator[None]:
    """Sign the notes that the block gives."""
    before = {submission.id: submission.given for submission in Judged.of(game).submissions()}
    yield
    for submission in Judged.of(game).submissions():
        queued, earlier = game.state.queued.get(submission.id), before.get(submission.id)
        if queued is None or submission.given in (None, earlier):
            continue
        about = {"name": title_of(game, submission), "role": submission.role}
        # A PM is read some time after it was written, and the console does not wait for it.
        saw_another = said.shown.get(submission.seat, submission.id) != submission.id
        if said.time < queued.at or (saw_another and not submission.target):
            raise Refusal("text_is_newer", **about)
        if queued.signature and earlier is not None:
            _overrule(game, said, queued.signature, about, earlier, submission.given or ())
        queued.signature = Signature(arbiter=said.author, at=said.time)


def _overrule(
    game: AnyGame,
    said: Said,
    signature: Signature,
    about: dict[str, str],
    earlier: Sequence[str],
    later: Sequence[str],
) -> None:
    is_own = signature.arbiter.id == said.author.id
    data = {**about, "earlier": earlier, "arbiter": None if is_own else signature.arbiter.name}
    if said.time < signature.at:
        raise Refusal("note_is_newer", **data)
    game.answer_arbiter("note_replaces", **data)
    if not is_own:
        data |= {"later": later, "arbiter": said.author.name}
        game.notify(signature.arbiter.id, Kind.SECRET, "arbiter#note_replaced", data)
