"""Alembic migrations, numbered in order. `Database` runs them on its own connection."""
