"""The moves of the duel en armure: a level, an annonce, and the order for a round."""
