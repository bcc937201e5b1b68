"""The words into which a message is recut."""

SQUARE = r"[a-h][1-8]"
PIECE = r"(?:roi|dame|tour|fou|cavalier|pion)s?"
LETTERS = r"_\w+"
PLAYS = (
    r"(?:jou|avanc|boug|deplac|pouss|recul|plac|pos|ramen|amen|mont|tent|lanc)(?:e|ent|er|ez|erai|ons)"
    r"|sors|sort|sortir|mets|mettre|mettez|envoie|envoyer|fais|faire|vais|va|vont|descends?"
)
# What looks like a move and is none: `e9`, `Nf3`.
GARBLED = "garbled_"
