"""Checking an installation and its accounts, and saying what to change. It knows no engine."""
