"""One package for each game, and the fête that gathers them."""
