"""What the games that end with one round of numeric marks share."""
