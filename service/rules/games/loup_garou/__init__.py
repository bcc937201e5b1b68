"""The loup-garou: hidden roles, nights by PM and days in the topic."""

from service.rules.games.loup_garou.game import LoupGarou

__all__ = ["LoupGarou"]
