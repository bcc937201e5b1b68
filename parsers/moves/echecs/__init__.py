"""The moves of the échecs d'équipe: a side, moves in notation or in plain words, and a mise."""
