"""The foire des artisans: stands in words and pictures, which the arbiter marks."""

from service.rules.games.foire.game import Foire

__all__ = ["Foire"]
