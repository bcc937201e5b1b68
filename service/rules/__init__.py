"""The games. Pure: no clock, network, database or template."""
