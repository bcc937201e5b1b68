"""Taking words out of a text, so that a grammar reads what is left. Its source is untouched."""

from collections.abc import Iterable

from parsers.moves.french.text import Span, Text, Token


def covered(spans: Iterable[Span]) -> set[int]:
    """The places of their tokens."""
    return {index for span in spans for index in range(span.start, span.end)}


def without(text: Text, spans: Iterable[Span]) -> Text:
    gone = covered(spans)
    return Text(text.source, [token for i, token in enumerate(text.tokens) if i not in gone])


def blanked(text: Text, spans: Iterable[Span], sign: str = ",") -> Text:
    """Each of their words gives way to `sign`, so that every other word keeps its place."""
    gone = covered(spans)
    if not gone:
        return text
    tokens = [t._replace(word=sign) if i in gone else t for i, t in enumerate(text.tokens)]
    return Text(text.source, tokens)


def rewritten(text: Text, spans: Iterable[Span], word: str) -> Text:
    """Each span gives way to this one word, or to nothing. They come in order, and apart."""
    tokens, position = list[Token](), 0
    for span in spans:
        tokens += text.tokens[position : span.start]
        if word:
            end = text.tokens[span.end - 1].end
            tokens.append(text.tokens[span.start]._replace(word=word, end=end))
        position = span.end
    return Text(text.source, [*tokens, *text.tokens[position:]]) if position else text
