"""What each game reads in a message: a vocabulary, and the moves that it makes."""
