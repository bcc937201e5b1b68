"""Reading French as players write it. Every game's grammar is built from these pieces."""
