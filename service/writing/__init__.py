"""Notices to BBCode, through the templates."""
