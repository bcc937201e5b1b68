"""Texts that no well-meaning member writes, made out of those that one does."""

import re
from dataclasses import dataclass

FIGURES = ("0", "1", "-1", "+2", "1,5", "1.", "007", "9" * 12, "9" * 5000, "1e999", "nan", "²", "٣")
ODDITIES = (
    *" \n\t\r\0.,;:!?…-+=/\\*_'’\"«»()[]{}<>%&#@|^~$",
    *FIGURES,
    *("½", "①", "Ⅳ", "İ", "ß", "ﬁ", "ŉ", "ﷺ", "ͺ", "ﾞ", "é", "\u0301", "\u00a0", "\u200b", "\u202e"),
    *("\u2028", "\ufeff", "🙂", "\U000f0000", "a", "A", "e4", "B2", ":)", ":p", "^^", "((", "))"),
    *("[quote]", "[/quote]", '[quote="', "[b]", "[/b]", "[s]", "[/s]", "[code]", "[/code]"),
    *("[hrp]", "[/hrp]", "(hrp", "[url=", "[url=a]", "[/url]", "[img]", "[/img]", "[attachment=1]"),
    *("http://", "www.", "https://a.test/a.png", "[img]https://a.test/b[/img]", "{{ 1 }}", "%s"),
    *("je", "ne", "pas", "si", "que", "et", "ou", "puis", "non", "de", "dame", "vingt", "moins"),
)
_PIECE = re.compile(r"\w+|\W")
_JOINTS = (" ", " ", " ", ", ", ". ", "\n", "", " et ", " ? ")


def mutated(pick, seeds, words):
    """One of the seeds, after one to four accidents."""
    pieces = _PIECE.findall(pick.choice(seeds))
    for _ in range(pick.randint(1, 4)):
        start = pick.randint(0, len(pieces))
        end = start + pick.choice((0, 0, 1, 1, 2, 5, len(pieces)))
        pieces[start:end] = pick.choice(
            (
                [],
                pieces[start:end] * 2,
                [piece.upper() for piece in pieces[start:end]],
                [pick.choice(ODDITIES)],
                [" ", pick.choice(ODDITIES), " "],
                [" ", pick.choice(words), " "],
                _run(pick, _PIECE.findall(pick.choice(seeds))),
            )
        )
    return "".join(pieces)


@dataclass(frozen=True)
class Pump:
    """A text of any length. Each `№` of the unit becomes a new word, which defeats caches."""

    head: str
    unit: str
    tail: str = ""

    def text(self, length):
        times = (length - len(self.head) - len(self.tail)) // len(self.unit.replace("№", "abcd"))
        units = (self.unit.replace("№", _word(number)) for number in range(times))
        return self.head + "".join(units) + self.tail


def pumped(pick, seeds, words):
    """One of the seeds, with something repeated in it: itself, a part of it, or a stray word."""
    pieces = _PIECE.findall(pick.choice(seeds))
    start = pick.randint(0, len(pieces))
    unit = pick.choice(
        (
            pieces,
            _run(pick, pieces),
            pieces[start : start + pick.randint(1, 6)],
            [pick.choice(ODDITIES)[:40]],
            [pick.choice(words)[:40]],
            [*_run(pick, pieces), " ", pick.choice(pick.choice((words, ODDITIES)))[:40]],
            [*_run(pick, pieces), " №"],
        )
    )
    head, tail = "".join(pieces[:start]), "".join(pieces[start:])
    return Pump(
        pick.choice((head, head, "")),
        ("".join(unit)[:300] + pick.choice(_JOINTS)) or " ",
        pick.choice((tail, "")),
    )


def _run(pick, pieces):
    start = pick.randint(0, max(len(pieces) - 1, 0))
    return pieces[start : start + pick.randint(1, 12)]


def _word(number):
    return "".join("bacedifogu"[int(digit)] for digit in f"{number:04}")
