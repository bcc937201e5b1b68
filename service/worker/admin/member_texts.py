"""What a member has written, wherever it was copied to."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from parsers.french.folding import fold
from parsers.pages.model import Image
from service.erased import ERASED
from service.rules.core.game import AnyGame
from service.rules.core.history.deeds import Amendment
from service.rules.core.notices import Notice
from service.rules.core.open_record import OpenRecord
from service.rules.core.state import Authored, rewritten
from service.store.tables import EntryRow, Fate, GameRow, LetterRow, NoticeRow
from service.worker.documents import keep_notice, keep_record, notice_of, notices_in, record_of
from service.worker.forum_context import ForumContext
from service.worker.referee import surroundings
from service.worker.references import signed
from service.worker.send import composing, outbox
from service.worker.send.letters import take_back
from service.writing.renderer import Renderer

# What a member has written, and knowing it again wherever it was copied to.

# So many words in a row are no coincidence.
_RUN = 5
_WORD = re.compile(r"[^\W_]+")
_A_REAL_WORD = re.compile(r"[^\W\d_]{3}")


def words_in(text: str | Image) -> str:
    """Folded, with a space before each and after the last, so that `in` finds whole words."""
    if isinstance(text, Image):
        text = text.address or (f"attachment {text.attachment}" if text.attachment else "")
    return " ".join(["", *_WORD.findall(fold(text.replace(ERASED, ""))), ""])


def strings_in(document: Any, skipped: Sequence[str] = ()) -> Iterator[str]:
    """Those of a JSON document, less what is under the `skipped` keys."""
    if isinstance(document, dict):
        document = [value for key, value in document.items() if key not in skipped]
    if isinstance(document, list):
        for item in document:
            yield from strings_in(item, skipped)
    elif isinstance(document, str):
        yield document


@dataclass(frozen=True)
class Writing:
    """A message, or a move that the arbiter entered for a player, as `words_in` gives it."""

    words: str
    is_his: bool
    # For such a move, the whole line that a refusal would repeat.
    command: str | None = None


def is_his(text: str | Image, writings: Sequence[Writing]) -> bool:
    """Whether he wrote what a game has kept, which may be his message less some of its words.

    A few words belong to whoever wrote them first: everyone repeats a theme.
    """
    words = words_in(text)
    if not words.strip():
        return False
    sources = [one for one in writings if words in one.words]
    if words.count(" ") > _RUN or not sources:
        own = (one for one in writings if one.is_his)
        return any(_is_drawn_from(words, one.words) for one in own)
    return sources[0].is_his


@dataclass(frozen=True)
class Quotations:
    """`kept` are those of his texts that the game held; `common` is what is the game's own."""

    writings: Sequence[Writing]
    kept: Sequence[str | Image] = ()
    common: frozenset[str] = frozenset()

    @cached_property
    def _whole(self) -> str:
        return "\n".join(one.words for one in self.writings)

    @cached_property
    def _runs(self) -> set[tuple[str, ...]]:
        return {run for one in self.writings for run in _runs_of(one.words)}

    @cached_property
    def _kept(self) -> list[str]:
        return list(map(words_in, self.kept))

    def is_kept(self, text: str) -> bool:
        return words_in(text) in self._kept

    def without_kept(self, text: str) -> str:
        """The longest first, since one may hold another."""
        for one in sorted(
            (one for one in self.kept if isinstance(one, str)), key=len, reverse=True
        ):
            spelt = r"[\W_]+".join(_WORD.findall(one))
            text = re.sub(rf"(?i)(?<![^\W_]){spelt}(?![^\W_])", ERASED, text)
        return text

    def is_quotation(self, text: str) -> bool:
        """Of one value in a notice: a piece of a message of his, perhaps cut short or framed."""
        words = words_in(text)
        if words in self.common or not _A_REAL_WORD.search(words):
            return self.is_kept(text)
        piece = words.rstrip() if text.endswith("…") else words
        shares_a_run = not self._runs.isdisjoint(_runs_of(words))
        is_a_command = any(words == one.command for one in self.writings)
        return piece in self._whole or shares_a_run or is_a_command or self.holds_one(text)

    def holds_one(self, text: str) -> bool:
        """Whether one of `kept` stands whole in that text."""
        return bool(self._kept) and any(map(words_in(text).__contains__, self._kept))


def _runs_of(words: str) -> Iterator[tuple[str, ...]]:
    row = words.split()
    return zip(*(row[start:] for start in range(_RUN)), strict=False)


def _is_drawn_from(words: str, source: str) -> bool:
    left = iter(source.split())
    return all(word in left for word in words.split())


# A member's texts in one game's record.


class Holding:
    """`texts` are those of his that the game holds, each with whether it needs it to go on."""

    def __init__(self, row: GameRow, member: int | None, writings: Sequence[Writing]) -> None:
        self._row = row
        self._member = member
        self._opened = OpenRecord(record_of(row))
        self.texts: dict[str | Image, bool] = {}
        seats = self._opened.game.seats
        names = [name for seat in seats for name in (seat.name, *seat.former_names)]
        given = [*names, *strings_in(self._opened.record.options)]
        not_his = set(map(words_in, given))

        def note(text: str | Image, mark: Authored) -> None:
            is_open = not (mark.packed or text == mark.blank or words_in(text) in not_his)
            if is_open and (text in self.texts or is_his(text, writings)):
                self.texts[text] = self.texts.get(text, False) or mark.needed

        rewritten(self._opened.game.state, note)

    def erase(self) -> bool:
        """Whether there was anything to. A name that a result rests on is left."""
        record, game = self._opened.record, self._opened.game
        results, before = _results(game), record.model_dump()
        for text in list(self.texts):
            state = rewritten(OpenRecord(record).game.state, _erasing(text))
            erased = record.model_copy(update={"state": state.model_dump(mode="json")})
            if _results(OpenRecord(erased).game) == results:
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
        self._opened = OpenRecord(record)
        if record.model_dump() == before:
            return False
        keep_record(self._row, record)
        facts = to_jsonable_python(self._opened.game.facts())
        self._row.summary = self._row.summary | {"facts": facts}
        return True

    def forgo_history(self, tx: Session) -> None:
        """Its deeds and kept states hold his words too, and cannot be done over without them."""
        record = self._opened.record
        record.kept_phase, record.shelves = None, {}
        keep_record(self._row, record)
        surroundings.amend(tx, self._row, Amendment(keeps=0))

    def common(self) -> frozenset[str]:
        """The game's own vocabulary, and all that it still holds."""
        record, schema = self._opened.record, self._opened.game.state_type.model_json_schema()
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


# A member's texts in what the herald has written or is yet to: notices, letters and journals.

# `heraut verify` looks for it in the herald's posts.
_FINGERPRINT = re.compile(r"\b[0-9a-f]{64}\b")
# The herald's own suggestions, which players copy into their messages.
_SUGGESTIONS = ("examples", "example")


class StoredTexts:
    """Those of one game, or of none. `erased` counts them by kind."""

    def __init__(
        self,
        tx: Session,
        context: ForumContext,
        game: GameRow | None,
        member: int | None,
        quotations: Quotations,
    ) -> None:
        self._tx = tx
        self._context = context
        self._game = game
        self._member = member
        self._quotations = quotations
        self.erased = Counter[str]()

    def erase_mail(self) -> None:
        of_game = {"forum": self._context.name, "game_id": self._game and self._game.id}
        if not self._quotations.writings:  # most games, which must not keep the database waiting
            if self._member is None:
                return
            of_game["member"] = self._member
        letters = {row.id: row for row in self._tx.scalars(select(LetterRow).filter_by(**of_game))}
        quoted = defaultdict[int | None, list[str]](list)
        for row in self._tx.scalars(select(NoticeRow).filter_by(**of_game)).all():
            is_sent = row.letter_id is not None and letters[row.letter_id].fate == Fate.SENT
            quoted[row.letter_id] += self._erase_notice(row, is_sent=is_sent)
        for letter in letters.values():
            text = self._expurgated(letter, quoted[letter.id])
            if text == letter.text:
                continue
            self.erased["letters"] += 1
            letter.text = text
            if self._context.settings.by_hand and letter.fate == Fate.IN_DOUBT:
                # An arbiter has yet to copy it, so it must be worded again.
                take_back(self._tx, self._context, letter, afresh=True)

    def erase_journal(self, messages: set[int]) -> None:
        """Its lines stay, with their dice."""
        entries = select(EntryRow).filter_by(game_id=self._game and self._game.id)
        for entry in self._tx.scalars(entries):
            left = [
                body
                for body, notice in zip(entry.notices, notices_in(entry), strict=True)
                if entry.message_id not in messages and not self._quoted_in(notice, _SUGGESTIONS)
            ]
            if left != entry.notices:
                entry.notices = left
                self.erased["entries"] += 1

    def _is_to_him(self, reader: int | None) -> bool:
        return reader is not None and reader == self._member

    def _quoted_in(self, notice: Notice, spared: tuple[str, ...]) -> list[str]:
        strings = strings_in(notice.data, spared) if self._quotations.writings else ()
        return list(filter(self._quotations.is_quotation, strings))

    def _erase_notice(self, row: NoticeRow, *, is_sent: bool) -> list[str]:
        """What it quoted. One that has yet to go loses only that: it may start a clock."""
        notice, is_his = notice_of(row), self._is_to_him(row.member)
        spared = _SUGGESTIONS if row.member and not is_his else ()
        quoted = self._quoted_in(notice, spared)
        if quoted or (is_his and is_sent):
            left = notice.model_copy(update={"data": with_blanks(notice.data, quoted.__contains__)})
            if is_sent or not self._can_be_worded(left):
                blank = {"template": outbox.VERBATIM, "data": {"text": ERASED}}
                left = notice.model_copy(update=blank)
            keep_notice(row, left)
            self.erased["notices"] += left != notice
        return quoted

    def _expurgated(self, letter: LetterRow, quoted: list[str]) -> str:
        """The rest of it stays only where each of his texts is known whole, and can be cut out."""
        quotations = self._quotations
        if not self._is_to_him(letter.member) and all(map(quotations.is_kept, quoted)):
            text = quotations.without_kept(letter.text)
            if not quotations.holds_one(text):
                return text
        text = "\n".join([ERASED, *_FINGERPRINT.findall(letter.text)])
        return text if letter.member else signed(text, letter.reference)

    def _can_be_worded(self, notice: Notice) -> bool:
        tx, context, game = self._tx, self._context, self._game
        setting = composing.setting_of(tx, context)
        renderer = composing.renderer_of(tx, context, game) if game else Renderer(setting, "common")
        try:
            return notice.template == outbox.VERBATIM or renderer.notice(notice) is not None
        except Explained:
            return False
