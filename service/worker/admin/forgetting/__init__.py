"""Erasing one member's texts from the store."""
