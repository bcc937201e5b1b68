"""Les échecs d'équipe: two teams move all their pieces at once, and fight for squares."""

from service.rules.games.echecs.game import Echecs

__all__ = ["Echecs"]
