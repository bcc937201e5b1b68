"""A fête: several games under one programme."""

from service.rules.fete.game import Fete

__all__ = ["Fete"]
