"""The coming score, as it would be if every proposal were approved. Changes nothing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import to_jsonable_python

from parsers.moves.commands import Command
from service.rules.core.events import Said
from service.rules.core.history.actions import Obeyed
from service.rules.core.notes import note_command
from service.rules.core.notices import Refusal
from service.rules.core.record import Record
from service.rules.core.sitting import Sitting


def preview(record: Record, said: Said, tried: Sequence[Command] = ()) -> dict[str, Any]:
    """For `arbiter#preview_asked`. The notes `tried` count as given, or raise their `Refusal`."""
    sitting = Sitting(record)
    for command in tried:
        _obey(sitting, command, said)
    unmarked = [one for one in sitting.game.submissions() if one.given is None]
    for submission in unmarked:
        game = sitting.game
        proposed = [proposal.wording for proposal in game.mark_sheet(submission).proposed]
        with suppress(Refusal):
            _obey(sitting, note_command(game, submission, proposed), said)
    game = sitting.game
    left = {one.id for one in game.submissions() if one.given is None}
    data: dict[str, Any] = to_jsonable_python(
        {
            "score": game.preview(),
            "assumed": [game.seat(one.seat).name for one in unmarked if one.id not in left],
            "unmarked": [game.seat(one.seat).name for one in unmarked if one.id in left],
        }
    )
    return data


def _obey(sitting: Sitting, command: Command, said: Said) -> None:
    sitting.do(Obeyed(said=said, command=command), said.time)
