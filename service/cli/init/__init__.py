"""`init`: a few questions, then a configuration with no password in it."""
