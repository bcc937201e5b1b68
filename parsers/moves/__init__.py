"""French to moves, one module or package per game."""
