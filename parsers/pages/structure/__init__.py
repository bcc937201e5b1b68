"""One reader of repeated posts, for any theme: it goes by what the engine guarantees."""
