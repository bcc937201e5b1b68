"""A message recut so that each thing of the chessboard is one word.

`Cxf3, mon cheval en c3, O-O` reads `_c x f3 , mon cavalier en c3 , roque_g`. A word that opens
with `_` holds the letters written before a square. Each line break gives a `;`.
"""

import re
from collections.abc import Iterator

from parsers.moves.echecs.pieces import BY_LETTER
from parsers.moves.echecs.turns import with_turns
from parsers.moves.echecs.words import GARBLED, PIECE, SQUARE
from parsers.moves.french.folding import plain_punctuation
from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.rewriting import rewritten
from parsers.moves.french.text import Span, Text, Token, phrase

_VOCABULARY = Vocabulary(
    "cavalier cavaliers",
    "cheval chevaux",
    "reine",
    "roque roquer",
    "petit",
    "grand",
    "prend prends",
    "bouge bouger",
    "promu promue",
    others="peine veine reins rein seine reide reste croque coque toque moque roule roche rogue "
    "rouge rouges gouge bougre bougie pend rend rends perd prenne petite grande gland gran "
    "cheveux",
)
_SYMBOLS = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟×", "RDTFCPRDTFCPx")
_SYNONYMS = {
    **dict.fromkeys(
        "cheval cavaliere chevalier canasson destrier cav cavalerie".split(), "cavalier"
    ),
    **dict.fromkeys("chevaux chevaliers".split(), "cavaliers"),
    "reine": "dame",
    "roy": "roi",
    "fol": "fou",
}
_BEFORE_DIGIT = re.compile(r"(x?)([rdtfcp]?[a-h]?)(x?)([a-h])")
_LOOKS_LIKE_A_MOVE = re.compile(r"(?!(?:t|n|no|mp|j|v|x|de|en|le)$)[a-z]{1,3}")
_UNFINISHED = re.compile(r"[RDTFC]x?[bcdfgh](?=[,;\n]|$)")
_LONE_LETTERS = "rdtfcpbeghqnk"
_TO_A_SQUARE = phrase(rf"(?:(?:x|en|de|prend|[:.-]) )?{SQUARE}")
_BEFORE_PROMOTION = re.compile(rf"[a-h][18](?: [(/])?$|{SQUARE} =$|\bprom(?:otion|ue?)(?: en| :)?$")
_NAMES_A_FILE = re.compile(rf"\b(?:{PIECE}|colonne)$")
_WING = r"(?:(?:du|de|a|sur|vers) )?(?:(?:le|la|l) )?(?:(?:cote|aile) )?(?:(?:du|de la) )?"
_WITH_ROOK = r"avec (?:la|ma) tour (?:en |de )?"
_CASTLES = r"roquer?"
_REWRITINGS = [
    (phrase(pattern), word)
    for pattern, word in (
        (r"e \. p(?: \.)?|ep|(?:prise )?en passant", ""),
        (
            rf"grand (?:roque|roc|rock)|[o0](?: -)? [o0](?: -)? [o0]|ooo"
            rf"|{_CASTLES} (?:long|\( grand \)|{_WING}(?:dame|grand cote)|{_WITH_ROOK}a[18])",
            "roque_c",
        ),
        (
            rf"petit (?:roque|roc|rock)|[o0](?: -)? [o0]|oo"
            rf"|{_CASTLES} (?:court|\( petit \)|{_WING}(?:roi|petit cote)|{_WITH_ROOK}h[18])",
            "roque_g",
        ),
        (_CASTLES, "roque_"),
        (r"(?:de|d) (?:une|1) (?:seule )?case(?! (?:en diag\w+|a|vers|sur))", "cases_1"),
        (
            r"(?:de|d) (?:deux|2) cases(?! (?:en diag\w+|a|vers|sur))"
            r"|(?<=avance )de (?:deux|2)(?! \w)",
            "cases_2",
        ),
        # A square spelt out or back to front, and a promotion to no known piece.
        (
            r"[b-h] (?:deux|trois|quatre|cinq|six|sept|huit)|(?<=[,;] )[1-8] [a-h](?= [,;.]|$)"
            rf"|(?<=[a-h][18] )= (?!{PIECE}|une? |l[ea] )[a-z]{{2,}}",
            GARBLED,
        ),
    )
]


def lexemes(text: Text, turn: int) -> Text:
    if (source := text.source.translate(_SYMBOLS)) != text.source:
        text = Text.of(source)
    text = text.mended(_VOCABULARY)
    text = Text(text.source, list(_with_squares(text)))
    text = with_turns(text, turn)
    for pattern, word in _REWRITINGS:
        text = rewritten(text, text.find_all(pattern), word)
    return Text(text.source, list(_with_letters(text)))


def _with_squares(text: Text) -> Iterator[Token]:
    tokens, used = text.tokens, -1
    for index, token in enumerate(tokens):
        if index == used:
            continue
        if index and token.opens_line and tokens[index - 1].word != ":":
            yield Token(";", tokens[index - 1].end, tokens[index - 1].end, False)
        if pieces := _notation(text, index):
            yield from pieces
            used = index + 1
        elif _UNFINISHED.match(text.source, token.start):
            yield token._replace(word=GARBLED)
        else:
            yield token._replace(word=_SYNONYMS.get(token.word, token.word))


def _notation(text: Text, index: int) -> list[Token]:
    """The words for a run of letters and the number after it, if they are meant for a square."""
    if index + 1 == len(text.tokens):
        return []
    letters, number = text.tokens[index : index + 2]
    digits = number.word.removeprefix("-")
    if not (letters.word.isalpha() and digits.isdecimal()):
        return []
    is_glued = letters.end == number.start
    if not (is_glued or _is_a_spaced_square(text, index)):
        return []
    whole = letters._replace(end=number.end)
    parts = _BEFORE_DIGIT.fullmatch(letters.word)
    if parts and re.fullmatch("[1-8]", digits):
        words, start = list[Token](), letters.start
        for word in filter(None, (parts[1], parts[2] and f"_{parts[2]}", parts[3])):
            end = start + len(word.lstrip("_"))
            words.append(Token(word, start, end, letters.opens_line and not words))
            start = end
        return [*words, Token(parts[4] + digits, start, number.end, whole.opens_line and not words)]
    if letters.word in ("t", "r") and text.source[number.end : number.end + 1].isalpha():
        return [whole._replace(word=f"_{letters.word}{digits}")]  # T1a3
    is_garbled = _LOOKS_LIKE_A_MOVE.fullmatch(letters.word) and (parts or len(digits) == 1)
    return [whole._replace(word=GARBLED)] if is_garbled and len(digits) <= 2 else []


def _is_a_spaced_square(text: Text, index: int) -> bool:
    """`en e 4` and `Cf 3` are; `il y a 4 tours`, `de 8` and `d'1 case` are not."""
    letters, number = text.tokens[index : index + 2]
    written = text.source[letters.start : number.start]
    if written.lower() == "a ":
        return text.words[index - 1 : index] in (["en"], ["vers"])
    return bool(re.fullmatch(r"(?![dc]e)[rdtfc]?[a-h] ", written.lower()))


def _with_letters(text: Text) -> Iterator[Token]:
    """A letter on its own is a piece's: before a square in `C f3`, after one in `e8=C`."""
    for index, token in enumerate(text.tokens):
        word = token.word
        elided = plain_punctuation(text.source[token.end : token.end + 1]) == "'"
        if len(word) == 1 and word in _LONE_LETTERS and not elided:
            before = " ".join(text.words[max(index - 2, 0) : index])
            leads = Span(text, index, index + 1).following.opening(_TO_A_SQUARE)
            promotes = _BEFORE_PROMOTION.search(before) and (before.endswith("=") or not leads)
            if promotes:
                word = BY_LETTER.get(word, GARBLED)
            elif leads and not _NAMES_A_FILE.search(before):
                word = GARBLED if word in "qnk" else f"_{word}"
        yield token._replace(word=word)
