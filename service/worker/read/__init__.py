"""The first part of a tick: reading the forum, and storing what has changed."""
