"""The commands and their flags. Each imports what it needs, so that an idle tick stays light."""
