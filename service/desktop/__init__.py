"""`heraut start`: the herald on its owner's own computer, set up and run from a browser."""
