"""Members' PMs to a herald whose inbox is too small for them."""

from contextlib import suppress

from service.practice.forum.records import Place, Refusal

INBOX_SIZE = 6
# MyBB's quota also counts the copies of what the herald sends.
MYBB_QUOTA = 20


class PostOffice:
    """A full inbox holds PMs back, drops its oldest or refuses the sender, as its engine does."""

    def __init__(self, world, seen):
        self.waiting = []
        self._world, self._mail, self._seen = world, world.board.mail, seen
        self._herald = world.ids["Héraut"]
        self._mail.folder_size = MYBB_QUOTA if world.engine == "mybb" else INBOX_SIZE

    def send_all(self):
        """The PMs that the forum keeps, and whether it has dropped any. The rest stay waiting."""
        sent = [(letter, self._send(*letter)) for letter in self.waiting]
        kept = [pm for _, pm in sent if pm and pm.place is not Place.DELETED]
        self.waiting = [letter for letter, pm in sent if pm not in kept]
        if self.waiting or self._mail.held(self._herald):
            self._seen["full inbox"] += 1
        return kept, any(pm and pm not in kept for _, pm in sent)

    def empty_the_members_boxes(self):
        for pm in self._mail.pms.values():
            if pm.sender != self._herald:
                pm.kept_by_sender = False
            elif pm.place is Place.INBOX:
                pm.place, pm.unread = Place.DELETED, False

    def _send(self, sender, subject, text):
        self._world.clock.sleep(1)
        with suppress(Refusal):
            pm = self._world.site.send_pm(sender, self._herald, subject, text)
            if self._world.engine == "phpbb3":  # which delivers only when the inbox is opened
                self._mail.deliver(self._herald)
            return pm
        return None
