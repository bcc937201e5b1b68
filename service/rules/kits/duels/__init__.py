"""What the duelling games share: the bracket, secret rounds, and points to allot."""
