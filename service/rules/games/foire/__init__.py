"""The foire des artisans: one stand each, of a text and three images, and eight marks."""

from service.rules.games.foire.game import Foire

__all__ = ["Foire"]
