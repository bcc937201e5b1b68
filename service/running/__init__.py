"""Keeping a herald at work: its timers, its backups, and the live demo."""
