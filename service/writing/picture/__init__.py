"""A board as a PNG. It loads Pillow, so import it only when there is one to draw."""
