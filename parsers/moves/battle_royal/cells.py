"""`K10`, `k 10`, `K-10`: a cell, made one word so that its number counts nothing else."""

from parsers.moves.french.text import Text, Token, phrase

CELL = phrase(r"[a-z]\d+")
_LEADS_TO_A_CELL = frozenset("en vers case sur a puis : marche cours desengage".split())
_ALSO_WORDS = frozenset("adjlmnsty")


def with_cells(text: Text) -> Text:
    tokens: list[Token] = []
    for index, token in enumerate(text.tokens):
        if index and _ends_a_cell(text, index):
            letter = tokens.pop()
            token = letter._replace(word=letter.word + token.word.lstrip("-"), end=token.end)
        tokens.append(token)
    return Text(text.source, tokens)


def _ends_a_cell(text: Text, index: int) -> bool:
    letter, number = text.tokens[index - 1], text.tokens[index]
    if len(letter.word) > 1 or not letter.word.isalpha() or not number.word.lstrip("-").isdigit():
        return False
    around = text.source[letter.start - 1 : letter.start] + text.source[number.end : number.end + 1]
    if number.opens_line or any(sign.isalnum() or sign == "_" for sign in around):
        return False
    if letter.end == number.start:
        return True
    led = index == 1 or text.words[index - 2] in _LEADS_TO_A_CELL
    is_a_letter = text.source[letter.start].isupper() or letter.word not in _ALSO_WORDS
    return led and is_a_letter and text.source[letter.end] == " "
