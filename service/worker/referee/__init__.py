"""The second part of a tick: giving each message and deadline to its game."""
