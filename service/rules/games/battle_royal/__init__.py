"""Battle Royal: up to 42 figurines and a mercenaire on one table, and a single survivor."""

from service.rules.games.battle_royal.game import BattleRoyal

__all__ = ["BattleRoyal"]
