"""A member's texts in one game's record."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy.orm import Session

from parsers.pages.model import Image
from service.erased import ERASED
from service.rules.core.authored import Authored, rewritten
from service.rules.core.game import AnyGame
from service.rules.core.history.deeds import Amendment
from service.rules.core.sitting import Sitting
from service.store.tables import GameRow
from service.worker.admin.forgetting.writings import Writing, is_his, strings_in, words_in
from service.worker.documents import keep_record, record_of
from service.worker.referee import histories


class Holding:
    """`texts` are those of his that the game holds, each with whether it needs it to go on."""

    def __init__(self, row: GameRow, member: int | None, writings: Sequence[Writing]) -> None:
        self._row = row
        self._member = member
        self._sitting = Sitting(record_of(row))
        self.texts: dict[str | Image, bool] = {}
        seats = self._sitting.game.seats
        names = [name for seat in seats for name in (seat.name, *seat.former_names)]
        given = [*names, *strings_in(self._sitting.record.options)]
        not_his = set(map(words_in, given))

        def note(text: str | Image, mark: Authored) -> None:
            is_open = not (mark.packed or text == mark.blank or words_in(text) in not_his)
            if is_open and (text in self.texts or is_his(text, writings)):
                self.texts[text] = self.texts.get(text, False) or mark.needed

        rewritten(self._sitting.game.state, note)

    def erase(self) -> bool:
        """Whether there was anything to. A name that a result rests on is left."""
        record, game = self._sitting.record, self._sitting.game
        results, before = _results(game), record.model_dump()
        for text in list(self.texts):
            state = rewritten(Sitting(record).game.state, _erasing(text))
            erased = record.model_copy(update={"state": state.model_dump(mode="json")})
            if _results(Sitting(erased).game) == results:
                record = erased
            else:
                del self.texts[text]
        record = record.model_copy(
            update={
                "admissible": {m: p for m, p in record.admissible.items() if m != self._member},
                "displaced": [p for p in record.displaced if p.author.id != self._member],
                "drafts": {m: d for m, d in record.drafts.items() if m != self._member},
                "last_orders": {m: o for m, o in record.last_orders.items() if m != self._member},
            }
        )
        self._sitting = Sitting(record)
        if record.model_dump() == before:
            return False
        keep_record(self._row, record)
        facts = to_jsonable_python(self._sitting.game.facts())
        self._row.summary = self._row.summary | {"facts": facts}
        return True

    def forgo_history(self, tx: Session) -> None:
        """Its deeds and kept states hold his words too, and cannot be done over without them."""
        record = self._sitting.record
        record.kept_phase, record.shelves = None, {}
        keep_record(self._row, record)
        histories.amend(tx, self._row, Amendment(keeps=0))

    def common(self) -> frozenset[str]:
        """The game's own vocabulary, and all that it still holds."""
        record, schema = self._sitting.record, self._sitting.game.state_type.model_json_schema()
        choices = [part.get("enum", []) for part in schema.get("$defs", {}).values()]
        own = [record.state, record.options, choices, self._row.summary, self._row.title]
        return frozenset(map(words_in, strings_in(own)))


def with_blanks(document: Any, blanks: Callable[[str], bool]) -> Any:
    """A JSON document, less the strings that `blanks` picks."""
    if isinstance(document, dict):
        return {key: with_blanks(value, blanks) for key, value in document.items()}
    if isinstance(document, list):
        return [with_blanks(item, blanks) for item in document]
    return ERASED if isinstance(document, str) and blanks(document) else document


def _erasing(text: str | Image) -> Callable[[str | Image, Authored], str | Image | None]:
    def rewrite(found: str | Image, mark: Authored) -> str | Image | None:
        if mark.packed and isinstance(found, str) and found:
            unpacked = json.loads(found)
            blanked = with_blanks(unpacked, lambda one: words_in(text) in words_in(one))
            return found if blanked == unpacked else json.dumps(blanked)
        if found != text:
            return found
        return Image() if isinstance(found, Image) else mark.blank

    return rewrite


def _results(game: AnyGame) -> tuple[object, ...]:
    return game.players(), game.winners()
