"""The last part of a tick: posts, PMs and tableaux."""
