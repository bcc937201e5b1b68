"""An organiser's questions and their answers, as a list, as TOML or as CSV."""

import csv
import hashlib
import io
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import lru_cache

from pydantic import BaseModel, Field

from parsers.errors import Invalid, Wording, _
from parsers.french.folding import fold

_LONGEST_QUESTION, _LONGEST_ANSWER = 500, 100
_TOML = re.compile(r"""^\s*(?:\[\[?\s*["']?\w+["']?\s*\]|["']?questions?["']?\s*=)""", re.I | re.M)
_QUESTION_TITLE = re.compile(r"questions?|enonces?|intitules?")
_ANSWER_TITLE = re.compile(r"(?:(?:bonnes?|autres?) )?(?:reponse|answer|variante|solution).{0,20}")
_DECOY_TITLE = re.compile(r"fausse|mauvaise|incorrecte")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")
_FENCE = re.compile(r"^```\w*", re.M)
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f]")

Row = tuple[int, list[str]]


class Question(BaseModel, frozen=True):
    question: str
    reponses: tuple[str, ...] = Field(title="Réponses admises", description="une par ligne")

    @property
    def mark(self) -> str:
        """What a forum remembers it by, whatever its case, accents and punctuation."""
        return _mark(self.question)


@lru_cache(maxsize=4096)
def _mark(question: str) -> str:
    words = " ".join(re.findall(r"\w+", fold(question)))
    return hashlib.sha256(words.encode()).hexdigest()[:12]


def read_questions(given: object) -> tuple[Question, ...]:
    """From a list of tables, or from the whole text of a file."""
    if isinstance(given, str):
        text = _FENCE.sub("", given)
        found = list(_from_toml(text) if _TOML.search(text) else _from_csv(text))
    elif isinstance(given, list | tuple):
        found = [_from_table(table, number) for number, table in enumerate(given, 1)]
    else:
        found = []
    if not found:
        raise Invalid(_("holds no question; give each one with its answers"))
    merged: dict[str, Question] = {}
    for one in found:
        first = merged.get(one.mark, one)
        answers = tuple(dict.fromkeys((*first.reponses, *one.reponses)))
        merged[one.mark] = Question(question=first.question, reponses=answers)
    return tuple(merged.values())


def _from_toml(text: str) -> Iterator[Question]:
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Invalid(_("is not valid TOML: {error}", error=error)) from None
    lists = [v for key, v in document.items() if _QUESTION_TITLE.fullmatch(fold(key))]
    tables = [table for one in lists for table in (one if isinstance(one, list) else [one])]
    starts = [n for n, line in enumerate(text.split("\n"), 1) if re.match(r"\s*(\[\[|\{)", line)]
    for index, table in enumerate(tables):
        yield _from_table(table, index + 1, starts[index] if len(starts) == len(tables) else None)


def _from_table(table: object, number: int, line: int | None = None) -> Question:
    place = _("line {line}", line=line) if line else _("question {number}", number=number)
    fields = {fold(str(k)): v for k, v in table.items()} if isinstance(table, Mapping) else {}
    given = fields.get("reponses", fields.get("reponse", []))
    answers = given if isinstance(given, list | tuple) else [given]
    question = fields.get("question")
    return _checked(
        question if isinstance(question, str) else "",
        [str(answer) for answer in answers if type(answer) in (str, int, float)],
        place,
    )


def _from_csv(text: str) -> Iterator[Question]:
    rows = max((_rows(text, delimiter) for delimiter in "\t;,"), key=_fitness)
    header = next((i for i, (_unused, cells) in enumerate(rows) if _columns(cells)), None)
    if header is not None and (columns := _columns(rows[header][1])):
        titles, rows = rows[header][1], [r for r in rows[header + 1 :] if not _columns(r[1])]
        asked, answered = columns
    else:
        titles = []
        while len(rows) > 1 and _is_a_title(rows[0][1]):
            rows = rows[1:]
        asked = min(
            (next(i for i, c in enumerate(cells) if c) for _unused, cells in rows), default=0
        )
        answered = []
    for line, cells in rows:
        # Further spellings may run on past the last title.
        spill = range(max(len(titles), asked + 1), len(cells))
        answers = [cells[i] for i in (*answered, *spill) if i < len(cells)]
        spellings = [spelling for cell in answers for spelling in cell.split("|")]
        question = cells[asked] if asked < len(cells) else ""
        if not titles and question.isdecimal():
            raise Invalid(
                _(
                    "line {line}: the question is a number; add a header row, question;réponse",
                    line=line,
                )
            )
        yield _checked(question, spellings, _("line {line}", line=line))


def _rows(text: str, delimiter: str) -> list[Row]:
    """Those that hold anything, each with the line on which it begins."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cell.strip(",;") for cell in cells) and not cells[0].startswith(("# ", "sep=")):
                rows.append((line, cells))
            if any(cell.count("\n") > 1 and delimiter in cell for cell in row):
                raise csv.Error
            line = reader.line_num + 1
    except csv.Error:
        raise Invalid(
            _("line {line}: a quotation mark is not closed; close or remove it", line=line)
        ) from None
    return rows


def _fitness(rows: list[Row]) -> tuple[bool, int, int]:
    """Questions hold commas too: the true delimiter is the one that follows a question mark."""
    split = [cells for _unused, cells in rows if sum(map(bool, cells)) > 1]
    ends = sum(any(cell.endswith("?") for cell in cells[:-1]) for cells in split)
    return any(map(_columns, split)), ends, len(split)


def _columns(cells: list[str]) -> tuple[int, list[int]] | None:
    """Those of the question and of its answers, if this row is a header."""
    titles = [fold(cell).replace("_", " ") for cell in cells]
    asked = [i for i, title in enumerate(titles) if _QUESTION_TITLE.fullmatch(title)]
    answered: list[int] = []
    for index, title in enumerate(titles):
        is_titled = _ANSWER_TITLE.fullmatch(title) and not _DECOY_TITLE.search(title)
        if is_titled or (not title and index - 1 in answered):
            answered.append(index)
    return (asked[0], answered) if asked and answered else None


def _is_a_title(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and not filled[0].endswith("?")


def _tidied(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


def _checked(question: str, answers: list[str], place: Wording) -> Question:
    question, answers = _tidied(question), list(filter(None, map(_tidied, answers)))
    if not question:
        fault = _("the question is missing; add it")
    elif not answers:
        fault = _("the answer is missing; add it")
    elif len(question) > _LONGEST_QUESTION or max(map(len, answers)) > _LONGEST_ANSWER:
        fault = _(
            "keep a question to {question} characters and an answer to {answer}",
            question=_LONGEST_QUESTION,
            answer=_LONGEST_ANSWER,
        )
    elif any(_SPREADSHEET_ERROR.fullmatch(a) or not re.search(r"[^\W_]", a) for a in answers):
        fault = _("an answer must be words or figures")
    else:
        return Question(question=question, reponses=tuple(answers))
    raise Invalid(_("{place}: {error}", place=place, error=fault))
