"""What can be found in a text without taste, for a game to propose marks from."""
