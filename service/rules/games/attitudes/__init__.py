"""Les trois attitudes: a tournament in which Garde, Assaut and Ruse each beat the next."""

from service.rules.games.attitudes.game import Attitudes

__all__ = ["Attitudes"]
