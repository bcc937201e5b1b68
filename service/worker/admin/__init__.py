"""What people ask of the herald: opening games, commands, the relay, its health."""
