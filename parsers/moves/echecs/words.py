"""The words into which a message is recut, and the way to recut it."""

from collections.abc import Iterable

from parsers.moves.french.text import Span, Text, Token

SQUARE = r"[a-h][1-8]"
PIECE = r"(?:roi|dame|tour|fou|cavalier|pion)s?"
LETTERS = r"_\w+"
# What looks like a move and is none: `e9`, `Nf3`.
GARBLED = "garbled_"


def rewritten(text: Text, spans: Iterable[Span], word: str) -> Text:
    """Each span gives way to this one word, or to nothing."""
    tokens, position = list[Token](), 0
    for span in spans:
        tokens += text.tokens[position : span.start]
        if word:
            end = text.tokens[span.end - 1].end
            tokens.append(text.tokens[span.start]._replace(word=word, end=end))
        position = span.end
    return Text(text.source, [*tokens, *text.tokens[position:]]) if position else text
