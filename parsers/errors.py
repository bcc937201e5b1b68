"""The base of every error that a person is meant to read."""


class Explained(Exception):
    """One sentence with the cause and the remedy, for admins (English) and arbiters (French)."""

    def __init__(self, english: str, french: str) -> None:
        super().__init__(english, french)
        self.english = english
        self.french = french

    def __str__(self) -> str:
        return self.english


class Invalid(Explained, ValueError):
    """A bad value. Raised in a validator, it is completed with the key that held it."""


def located(place: object, error: Explained) -> Explained:
    """The same error, led by the file, forum or game that it concerns."""
    return Explained(f"{place}: {error.english}", f"{place} : {error.french}")
