"""Every change of a game, kept so that the arbiter can take it back. docs/architecture.md."""
