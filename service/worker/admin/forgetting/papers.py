"""A member's texts in what the herald has written or is yet to: notices, letters and journals."""

import re
from collections import Counter, defaultdict

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from service.erased import ERASED
from service.rules.core.notices import Notice
from service.store.tables import EntryRow, Fate, GameRow, LetterRow, NoticeRow
from service.worker.admin.forgetting.states import with_blanks
from service.worker.admin.forgetting.writings import Quotations, strings_in
from service.worker.documents import keep_notice, notice_of, notices_in
from service.worker.references import signed
from service.worker.send import composing, seals
from service.worker.send.letters import take_back
from service.worker.station import Station
from service.writing.scribe import Scribe

# `heraut verify` looks for it in the herald's posts.
_FINGERPRINT = re.compile(r"\b[0-9a-f]{64}\b")
# The herald's own suggestions, which players copy into their messages.
_SUGGESTIONS = ("examples", "example")


class Papers:
    """Those of one game, or of none. `erased` counts them by kind."""

    def __init__(
        self,
        tx: Session,
        station: Station,
        game: GameRow | None,
        member: int | None,
        quotations: Quotations,
    ) -> None:
        self._tx = tx
        self._station = station
        self._game = game
        self._member = member
        self._quotations = quotations
        self.erased = Counter[str]()

    def erase_mail(self) -> None:
        of_game = {"forum": self._station.name, "game_id": self._game and self._game.id}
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
            if self._station.settings.by_hand and letter.fate == Fate.IN_DOUBT:
                # An arbiter has yet to copy it, so it must be worded again.
                take_back(self._tx, self._station, letter, afresh=True)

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
                blank = {"template": seals.VERBATIM, "data": {"text": ERASED}}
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
        tx, station, game = self._tx, self._station, self._game
        setting = composing.setting_of(tx, station)
        scribe = composing.scribe_of(tx, station, game) if game else Scribe(setting, "common")
        try:
            return notice.template == seals.VERBATIM or scribe.notice(notice) is not None
        except Explained:
            return False
