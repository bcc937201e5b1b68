"""`engine = "manual"`: an arbiter does a tick's reading and sending, and the worker the rest."""

# What has no id on the forum is numbered upwards from here. No link leads to a negative number.
UNNUMBERED = -1_000_000_000


class Unfit(Exception):
    """What the arbiter gave cannot be taken, and nothing was done. French, and plain text."""
