"""The folders of private messages."""

from collections.abc import Collection
from enum import IntEnum

from service.practice.forum.records import Place, Pm, Refusal


class Folder(IntEnum):
    INBOX = 0
    SENTBOX = -1
    OUTBOX = -2


class Mail:
    def __init__(self, folder_size: int) -> None:
        self.folder_size = folder_size
        self.pms: dict[int, Pm] = {}

    def folder(self, member: int, folder: Folder) -> list[Pm]:
        """Oldest first. A PM is in its sender's outbox until the recipient opens the inbox."""
        if folder is Folder.INBOX:
            return self._at(member, Place.INBOX)
        sent = [pm for pm in self.pms.values() if pm.sender == member and pm.kept_by_sender]
        if folder is Folder.OUTBOX:
            return [pm for pm in sent if pm.place is Place.ON_ITS_WAY]
        return [pm for pm in sent if pm.place is not Place.ON_ITS_WAY][-self.folder_size :]

    def held(self, member: int) -> list[Pm]:
        return self._at(member, Place.HELD)

    def unread_count(self, member: int) -> int:
        return sum(pm.unread for pm in self.pms.values() if pm.recipient == member)

    def deliver(self, member: int, *, release: bool = False) -> None:
        """All that arrives fits, or all is held until released. An empty inbox takes anything."""
        arriving = self._at(member, Place.ON_ITS_WAY) + (self.held(member) if release else [])
        stored = len(self._at(member, Place.INBOX))
        fits = stored == 0 or stored + len(arriving) <= self.folder_size
        for pm in arriving:
            pm.place = Place.INBOX if fits else Place.HELD

    def delete(self, member: int, folder: Folder, ids: Collection[int]) -> None:
        for pm in self.folder(member, folder):
            if pm.id not in ids:
                continue
            if folder is Folder.INBOX:
                pm.place, pm.unread = Place.DELETED, False
            elif folder is Folder.OUTBOX:
                self.withdraw(pm)
            else:
                pm.kept_by_sender = False

    def withdraw(self, pm: Pm) -> None:
        if pm.place is not Place.ON_ITS_WAY:
            raise Refusal("Ce pli est déjà remis : il est trop tard pour le reprendre.")
        pm.withdrawn, pm.kept_by_sender = True, False

    def _at(self, member: int, place: Place) -> list[Pm]:
        return [pm for pm in self.pms.values() if pm.recipient == member and pm.place is place]
