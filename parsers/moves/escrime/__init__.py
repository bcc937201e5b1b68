"""The moves of the duel d’escrime: the act of a préparation, an order, a verdict."""
