"""A fête's programme as an organiser writes it, checked whole. docs/fetes.md gives the format."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

import templates
from parsers.errors import Invalid, Worded, _
from parsers.french.folding import fold
from parsers.moves.form import game_name
from service.rules.catalog import FETE, GAMES, game_id, game_type
from service.rules.core.options import Options, Span, Whole, read_date
from service.rules.games.fete import Act, Dates, FeteOptions, Item, forecast
from service.validation import validated
from service.worker.admin import game_files, library, opening
from service.worker.admin.game_files import GameFile
from service.worker.admin.opening import with_files
from service.worker.forum_context import ForumContext

READY = {
    file.stem: file for file in sorted(Path(templates.__file__).with_name("fetes").glob("*.toml"))
}
MOST_GAMES = 20
AFTER, ALONG = "ensuite", "avec"
_FURTHEST = timedelta(days=366)


def _names(value: object) -> object:
    return (
        [name.strip() for name in value.split(",") if name.strip()]
        if isinstance(value, str)
        else value
    )


def _game(value: object) -> str:
    game = game_id(game_name(str(value)))
    try:
        return game_type(game if game in GAMES else str(value)).id
    except Invalid as error:
        raise Invalid(
            Worded(error.english.partition(": ")[2], error.french.partition(" : ")[2])
        ) from None


def _start(value: object) -> object:
    word = fold(str(value)).strip()
    if word in (AFTER, ALONG):
        return word
    try:
        return read_date(value)
    except Invalid:
        raise Invalid(
            _(
                "{value!r} is not ensuite, avec, or a date and hour such as 2027-03-14 21h",
                value=str(value),
            )
        ) from None


class _Heading(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    titre: str = Field("", max_length=opening.LONGEST_TITLE)
    discours: str = Field("", max_length=opening.LONGEST_SPEECH)
    section: Whole | None = Field(None, ge=1, le=10**9)
    arbitre: Annotated[list[str], BeforeValidator(_names)] = []
    options: dict[str, Any] = {}


class Entry(_Heading):
    jeu: Annotated[str, BeforeValidator(_game)]
    debut: Annotated[Literal["ensuite", "avec"] | datetime, BeforeValidator(_start)] = "ensuite"
    entracte: Span = timedelta()


class Programme(_Heading):
    jeux: list[Entry] = Field(min_length=1, max_length=MOST_GAMES)


@dataclass(frozen=True)
class FetePlan:
    plan: opening.Plan
    dates: list[Dates]

    @property
    def field(self) -> int:
        return max(dates.most_players for dates in self.dates)

    @property
    def usual_end(self) -> datetime:
        return max(dates.usual_end for dates in self.dates)

    @property
    def latest_end(self) -> datetime:
        return max(dates.latest_end for dates in self.dates)


def _with_its_file(entry: Any, folder: Path | None, games: dict[str, GameFile]) -> Any:
    """What the programme says of a game prevails over that game's own file."""
    name = str(entry.get("jeu")) if isinstance(entry, dict) else ""
    own = games.get(library.name_among(games, name) or "")
    if own is None and folder and game_files.names_a_file(name):
        own = game_files.read_game_file(name, folder)
    if own is None:
        return entry
    given = entry.get("options", {})
    options = own.options | given if isinstance(given, dict) else given
    return {
        "titre": own.title,
        "discours": own.speech,
        **entry,
        "jeu": own.game,
        "options": options,
    }


def programme_of(
    written: Mapping[str, Any],
    games: dict[str, GameFile],
    folder: Path | None = None,
    *,
    by_hand: bool = False,
) -> Programme:
    """All that can be checked without the forum. Options may name files only from a `folder`."""
    if isinstance(entries := written.get("jeux"), list):
        written = {**written, "jeux": [_with_its_file(entry, folder, games) for entry in entries]}
    programme = validated(Programme, written)
    if not (programme.section or by_hand):
        raise Invalid(_("section: is missing; add it, or give --section."))
    if not programme.arbitre:
        raise Invalid(_("arbitre: is missing; add it, or give --arbiter."))
    known = {
        key for entry in programme.jeux for key in game_type(entry.jeu).options_type.model_fields
    }
    if unknown := next((key for key in programme.options if key not in known), None):
        keys = ", ".join(get_close_matches(unknown.lower(), known, n=1) or sorted(known))
        raise Invalid(
            _(
                "options.{unknown}: no game of the fête has it; use {keys}.",
                unknown=unknown,
                keys=keys,
            )
        )
    for number, entry in enumerate(programme.jeux, 1):
        if folder is not None:
            files = game_type(entry.jeu).file_options
            named = {key: value for key, value in programme.options.items() if key in files}
            entry.options = with_files(entry.jeu, named | entry.options, folder)
        _check_entry(programme, entry, number)
    return programme


def check(context: ForumContext, programme: Programme) -> FetePlan:
    """Against the forum and its clock."""
    sections = {None: programme.section or 0} | {
        e.section: e.section or 0 for e in programme.jeux if e.section
    }
    for section in dict.fromkeys(sections.values()):
        opening.place_in(context, section)
    arbiters = cache(partial(opening.arbiters_named, context))
    own = arbiters(tuple(programme.arbitre))
    now, zone = opening.take_bearings(context), ZoneInfo(context.zone)
    acts: list[Act] = []
    for number, entry in enumerate(programme.jeux, 1):
        if entry.debut != ALONG:
            at = _in(zone, entry.debut) if isinstance(entry.debut, datetime) else None
            _check_coming(f"jeux.{number}.debut", at, now)
            acts.append(Act(items=(), at=at, interval=entry.entracte))
        options = _options(programme, entry, number)
        if isinstance(options.inscriptions, datetime):
            options = options.model_copy(update={"inscriptions": _in(zone, options.inscriptions)})
            opens = acts[-1].at or (now + acts[-1].interval if len(acts) == 1 else None)
            _check_closing(number, options, opens)
        item = Item(
            game=entry.jeu,
            title=" ".join(entry.titre.split()) or game_type(entry.jeu).title,
            speech=entry.discours,
            section=sections[entry.section],
            arbiters=tuple(arbiters(tuple(entry.arbitre))),
            options=options.written(),
        )
        acts[-1] = acts[-1].model_copy(update={"items": (*acts[-1].items, item)})
    dates = forecast(acts, now)
    plan = opening.Plan(
        FETE,
        " ".join(programme.titre.split()) or "Fête",
        programme.discours,
        FeteOptions(acts=tuple(acts), usual_end=max(d.usual_end for d in dates)),
        own,
        opening.Place(sections[None], None),
        None,
        now,
    )
    return FetePlan(plan, dates)


def _options(programme: Programme, entry: Entry, number: int) -> Options:
    """The fête's own serve each game that has them. A fault is laid where it was written."""
    model = game_type(entry.jeu).options_type
    shared = {key: value for key, value in programme.options.items() if key in model.model_fields}
    try:
        return validated(model, shared | entry.options, f"jeux.{number}.options")
    except Invalid as error:
        key = error.english.partition(":")[0].rpartition(".")[2]
        if key not in shared or key in entry.options:
            raise
        own = f"jeux.{number}."
        raise Invalid(
            Worded(error.english.removeprefix(own), error.french.removeprefix(own))
        ) from None


def _check_entry(programme: Programme, entry: Entry, number: int) -> None:
    key = f"jeux.{number}"
    if not isinstance(_options(programme, entry, number).coulisses, bool):
        raise Invalid(_("{key}.options.coulisses: in a fête it must be true or false.", key=key))
    if entry.debut == ALONG and number == 1:
        raise Invalid(_("{key}.debut: the first game has none to open with; remove it.", key=key))
    if entry.entracte and entry.debut != AFTER:
        raise Invalid(
            _('{key}.entracte: goes only with debut = "ensuite"; remove one of them.', key=key)
        )


def _check_coming(key: str, at: datetime | None, now: datetime) -> None:
    if at is not None and not now < at < now + _FURTHEST:
        raise Invalid(
            _("{key}: that date has passed, or is over a year away; give another.", key=key)
        )


def _check_closing(number: int, options: Options, opens: datetime | None) -> None:
    key, closing = f"jeux.{number}.options.inscriptions", options.inscriptions
    if (
        opens is None
        or not isinstance(closing, datetime)
        or not opens < closing < opens + _FURTHEST
    ):
        raise Invalid(
            _("{key}: a date must follow a start that is known; give a duration instead.", key=key)
        )


def _in(zone: ZoneInfo, moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)
