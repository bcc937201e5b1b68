"""The words into which a message is recut."""

SQUARE = r"[a-h][1-8]"
PIECE = r"(?:roi|dame|tour|fou|cavalier|pion)s?"
LETTERS = r"_\w+"
# What looks like a move and is none: `e9`, `Nf3`.
GARBLED = "garbled_"
