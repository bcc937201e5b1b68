"""The bal simplifié: couples who choose each other, one dance, and four marks."""

from service.rules.games.bal_simple.game import BalSimple

__all__ = ["BalSimple"]
