"""The grammar of the soldats."""
