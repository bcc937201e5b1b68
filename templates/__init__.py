"""What the herald writes, as Jinja templates."""
