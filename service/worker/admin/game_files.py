"""An organiser's game file: a model or a built-in game, with a title and its figures."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

import templates
from parsers.errors import Invalid, Worded, Wording, _, joined, located
from parsers.french.folding import fold
from parsers.moves.form import game_name
from service.rules.catalog import GAMES, MODELS, game_id, game_type
from service.rules.core.options import Options
from service.validation import mistakes_in, read_toml, validated
from service.worker.admin.opening import LONGEST_SPEECH, LONGEST_TITLE, with_files

READY = {
    file.stem: file for file in sorted(Path(templates.__file__).with_name("jeux").glob("*.toml"))
}
_HEADING = ("modele", "titre", "discours", "options")
_MOST_MISTAKES = 20


@dataclass(frozen=True)
class GameFile:
    game: str
    title: str = ""
    speech: str = ""
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return game_name(self.title)

    def written(self) -> dict[str, Any]:
        """Every option, the usual ones too. Of a bare game, a required one is missing."""
        model = game_type(self.game).options_type
        given = validated(model, self.options).written() if self.options else {}
        return model.model_construct().written() | {key: given[key] for key in self.options}

    def document(self) -> dict[str, Any]:
        """What its file holds: only what differs from the usual."""
        model, usual = game_type(self.game).options_type, GameFile(self.game).written()
        own = {key: value for key, value in self.written().items() if value != usual.get(key)}
        apart = [key for key in own if model.has_usual_rules or key in Options.model_fields]
        options = {key: own.pop(key) for key in apart}
        optional = {"discours": self.speech, "options": options}
        heading = {"modele": self.game, "titre": self.title}
        return heading | {key: value for key, value in optional.items() if value} | own


def from_document(document: Mapping[str, Any]) -> GameFile:
    own = {key: value for key, value in document.items() if key not in _HEADING}
    options = document.get("options", {}) | own
    return GameFile(document["modele"], document["titre"], document.get("discours", ""), options)


def _model(written: object) -> str:
    game = game_id(game_name(str(written)))
    if game not in GAMES | MODELS:
        among = ", ".join([*MODELS, *GAMES])
        raise Invalid(_("{name!r} is no model; choose among {among}", name=written, among=among))
    return game


class _Heading(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    modele: Annotated[str, BeforeValidator(_model)]
    titre: str = Field(min_length=1, max_length=LONGEST_TITLE)
    discours: str = Field("", max_length=LONGEST_SPEECH)
    options: dict[str, Any] = {}


def names_a_file(game: object) -> bool:
    """The organiser's own, or a ready one."""
    return str(game) in READY or str(game).strip().lower().endswith(".toml")


def is_a_game(written: Mapping[str, Any]) -> bool:
    """And not a fête's programme."""
    return "modele" in map(fold, written)


def read_game_file(name: str, folder: Path = Path()) -> GameFile:
    path = READY.get(name) or folder / name.strip()
    try:
        return checked(read_toml(path), path.parent)
    except Invalid as error:
        raise Invalid(located(path.name, error)) from None


def resolved(game: str, options: Mapping[str, Any], folder: Path) -> GameFile:
    """A game by its name or its file. `options` prevail over the file's."""
    if not names_a_file(game):
        return GameFile(game, "", "", with_files(game, options, folder))
    return amended(read_game_file(game, folder), options, folder)


def amended(file: GameFile, options: Mapping[str, Any], folder: Path) -> GameFile:
    return replace(file, options=file.options | with_files(file.game, options, folder))


def _folded(table: Mapping[str, Any]) -> dict[str, Any]:
    """Keys take any case and accent, but for those of his own, such as a jury's marks."""
    folded: dict[str, Any] = {}
    for written, value in table.items():
        key = fold(written).strip()
        if key in folded:
            raise Invalid(_("{key}: is given twice; keep one.", key=key))
        if isinstance(value, list):
            value = [_folded(row) if isinstance(row, dict) else row for row in value]
        folded[key] = _folded(value) if key == "options" and isinstance(value, dict) else value
    return folded


def checked(document: Mapping[str, Any], folder: Path | None = None) -> GameFile:
    """Its options may name files only from a `folder`."""
    written = _folded(document)
    mistakes: list[Wording] = mistakes_in(_Heading, written)
    own = {key: value for key, value in written.items() if key not in _HEADING}
    options = (given if isinstance(given := written.get("options"), dict) else {}) | own
    if not mistakes_in(_Heading, {"modele": written.get("modele"), "titre": "?"}):
        game = _model(written["modele"])
        options = with_files(game, options, folder) if folder else options
        mistakes += mistakes_in(game_type(game).options_type, options)
    if mistakes:
        raise Invalid(joined(mistakes[:_MOST_MISTAKES], Worded("\n", "\n")))
    heading = _Heading.model_validate(written)
    return GameFile(heading.modele, heading.titre, heading.discours, options)
