"""The steps of a set-up, which `init` asks in a terminal and `start` in a browser."""
