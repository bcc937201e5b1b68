"""The models on which an organiser makes a game of his own, with a file and no code."""
