"""`hints`: what the herald would find in each text of a file."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from parsers.errors import Explained, Invalid, Wording, _, located
from service.hints.examiner import examine
from service.language import complain, labelled, localised, show
from service.rules.core.marks import Findings, Passages, Specimen
from service.validation import read_text, validated

_OPENS_OBJECT = re.compile(r'^\s*\{\s*"', re.MULTILINE)
_LONGEST_HEADING = 70
# The hints that are mere lists of words, by their key in JSON.
_WORD_HINTS = {
    "subjunctive": _("Subjunctive"),
    "rare": _("Rare words"),
    "unknown": _("Unknown words"),
    "local": _("Local names"),
    "period": _("Period words"),
    "vulgar": _("Vulgarities"),
}


class _Line(BaseModel):
    text: str
    themes: list[str] = []
    earlier: list[str] = []


def print_hints(
    path: Path, lists: Mapping[str, Sequence[str]] | None = None, *, as_json: bool
) -> bool:
    """One bad line does not stop the others. Whether all were good."""
    good = True
    for item in _specimens(path):
        if isinstance(item, Explained):
            good = False
            complain(item)
            if as_json:
                print(json.dumps({"error": localised(item)}))
        elif as_json:
            print(json.dumps(_document(item, examine(item, lists))))
        else:
            _print_readably(item.text, _document(item, examine(item, lists)))
    return good


def _specimens(path: Path) -> Iterator[Specimen | Explained]:
    try:
        content = read_text(path)
    except Explained as error:
        yield located(path, error)
        return
    if path.suffix.lower() not in (".json", ".jsonl") and not _OPENS_OBJECT.search(content):
        yield Specimen(content.strip())
        return
    for number, line in enumerate(content.split("\n"), start=1):
        try:
            if line.strip():
                yield _specimen(line)
        except Explained as error:
            yield located(f"{path}:{number}", error)


def _specimen(line: str) -> Specimen:
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise Invalid(_('is not a JSON object; write {{"text": "…"}} on one line.'))
    given = validated(_Line, {key.lower(): value for key, value in data.items()})
    earlier = {str(number): text for number, text in enumerate(given.earlier, start=1)}
    return Specimen(given.text, tuple(given.themes), earlier)


def _document(specimen: Specimen, found: Findings) -> dict[str, Any]:
    def written(passages: Passages) -> list[str]:
        return [passage.of(specimen.text) for passage in passages]

    echo = found.echo
    return {
        "length": len(specimen.text),
        "themes": {theme: written(found.themes.get(theme, ())) for theme in specimen.themes},
        "rhymes": [written((one.first, one.second)) for one in found.rhymes],
        "extended": [written((one.first, one.second)) for one in found.rhymes if one.extended],
        **{key: written(getattr(found, key)) for key in _WORD_HINTS},
        "question": found.question and found.question.of(specimen.text),
        "echo": echo
        and {"earlier": int(echo.source), "share": echo.share, "shared": written(echo.here)},
        "off": found.off,
    }


def _print_readably(text: str, hints: dict[str, Any]) -> None:
    heading = " ".join(text.split())
    cut = "…" if len(heading) > _LONGEST_HEADING else ""
    lines = [f"── {heading[:_LONGEST_HEADING]}{cut}"]
    for label, value in _rows(hints):
        if value:
            lines.append(labelled(label, " ".join(value.split())))
    show("\n".join(lines) + "\n")


def _rows(hints: dict[str, Any]) -> Iterator[tuple[Wording, str]]:
    length = hints["length"]
    yield _("Length in characters"), str(length)
    for theme, found in hints["themes"].items():
        yield _("Theme “{theme}”", theme=theme), ", ".join(found) or "absent"
    simple = [pair for pair in hints["rhymes"] if pair not in hints["extended"]]
    yield _("Rhymes"), ", ".join(map(" / ".join, simple))
    yield _("Extended rhymes"), ", ".join(map(" / ".join, hints["extended"]))
    for key, label in _WORD_HINTS.items():
        yield label, ", ".join(hints[key])
    yield _("Closing question"), hints["question"] or ""
    if echo := hints["echo"]:
        number, share, shared = echo["earlier"], echo["share"], ", ".join(echo["shared"])
        closeness = localised(_("no. {number}, {share}%", number=number, share=share))
        yield _("Closest earlier text"), f"{closeness} ({shared})"
    yield _("Off for want of a dictionary"), ", ".join(hints["off"])
