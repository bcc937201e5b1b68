"""Reading a message with one game's vocabulary, and no game."""

from parsers.french.names import Names
from parsers.moves.reader import read
from parsers.moves.reading import Context, Sure
from service.hints.dictionaries import headwords


class Reader:
    """By default its author plays, and writes in the topic."""

    def __init__(self, game, author, others, **context):
        self._vocabulary = game.VOCABULARY
        players = others if isinstance(others, dict) else dict(enumerate((author, *others), 1))
        known = {"is_seated": True, "is_playing": True, "dictionary": headwords}
        self._context = {"author": author, "players": Names(players)} | known | context

    def context(self, **context):
        return Context(**self._context | context)

    def readings(self, message, kind, **context):
        found = read(message, self._vocabulary, self.context(**context))
        return [reading for reading in found if isinstance(reading.move, kind)]

    def best(self, message, kind, **context):
        """The move that is played, or else asked about."""
        return next((one.move for one in self.readings(message, kind, **context)), None)

    def sure(self, message, kind, **context):
        found = self.readings(message, kind, **context)
        return next((one.move for one in found if isinstance(one, Sure)), None)


NEWCOMER = {"is_seated": False, "is_playing": False, "sign_ups_open": True}
