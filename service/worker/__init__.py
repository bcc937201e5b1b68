"""A tick: read, referee, send."""
