"""`open`: a game by its name, or a fête from its file."""

import tomllib
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from parsers.errors import Invalid, Worded, _, located
from parsers.moves.form import game_name
from service.language import complain, localised, show
from service.rules.catalog import DICE
from service.rules.games.fete import USUAL_PLAYERS
from service.validation import read_toml
from service.worker import pace
from service.worker.admin import actions, game_files, library
from service.worker.admin.game_files import GameFile
from service.worker.admin.opening import Request
from service.worker.admin.programmes import READY, FetePlan
from service.worker.community import seasons
from service.worker.community.pages import HALL_OF_FAME
from service.worker.herald import Herald
from service.writing import environment


def options_in(pairs: list[str]) -> dict[str, object]:
    """A value is plain text, unless it is written as a TOML list or string."""
    options: dict[str, object] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        try:
            if not (key and equals):
                raise ValueError(pair)
            options[key] = tomllib.loads(f"v = {value}")["v"] if value[:1] in ("[", '"') else value
        except ValueError:
            raise Invalid(
                _(
                    "--option: {pair!r} cannot be read; write KEY=VALUE, such as delai=24h.",
                    pair=pair,
                )
            ) from None
    return options


def open_it(herald: Herald, forum: str, request: Request, *, dry_run: bool) -> None:
    with herald.db.reading() as tx:
        games = library.all_games(tx, forum)
    if game_name(request.game) == HALL_OF_FAME:
        _open_the_hall(herald, forum, request.section, dry_run=dry_run)
        return
    if game_name(request.game) == DICE:
        plan, lines = actions.check_game(herald, forum, replace(request, game=DICE)), list[str]()
    elif file := games.get(library.name_among(games, request.game) or "") or _game_file(
        request.game
    ):
        if not request.arbiters:
            raise Invalid(_("--arbiter: is missing; name one."))
        own = game_files.amended(file, request.options or {}, Path())
        title, speech = request.title or own.title, request.speech or own.speech
        request = replace(request, game=own.game, title=title, speech=speech, options=own.options)
        plan, lines = actions.check_game(herald, forum, request), []
    else:
        fete = _checked_fete(herald, forum, request, games)
        plan, lines = fete.plan, _schedule(fete, ZoneInfo(herald.config.zone_of(forum)))
    context, shortest = herald.context(forum), plan.options.shortest_delay
    for warning in pace.warnings(
        shortest, context.flood_interval, by_hand=context.settings.by_hand
    ):
        complain(warning)
    if dry_run:
        show(
            "\n".join(
                [
                    localised(_("All is well; nothing was posted.")),
                    *lines,
                ]
            )
        )
        return
    ref, delays = actions.publish(herald, forum, plan)
    show("\n".join([ref, *lines]))
    for delay in delays:
        complain(delay)


def _open_the_hall(herald: Herald, forum: str, section: int | None, *, dry_run: bool) -> None:
    section = actions.check_hall(herald, forum, section)
    context = herald.context(forum)
    if not dry_run:
        with context.db.writing() as tx:
            seasons.open_hall(tx, context, section)
    posts = _("The next tick posts the hall of fame.")
    show(localised(_("All is well; nothing was posted.") if dry_run else posts))


def _game_file(name: str) -> GameFile | None:
    """None for a fête's."""
    try:
        written = read_toml(Path(name)) if game_files.names_a_file(name) else {}
        return (
            game_files.checked(written, Path(name).parent)
            if game_files.is_a_game(written)
            else None
        )
    except Invalid as error:
        raise located(name, error) from None


def _checked_fete(herald: Herald, forum: str, request: Request, games: Iterable[str]) -> FetePlan:
    file = READY.get(request.game) or Path(request.game)
    if not (file.suffix or file.is_file()):
        known = ", ".join([*games, *READY])
        raise Invalid(
            _(
                "game: {game!r} is unknown; choose among {known}, or name a fête's file.",
                game=request.game,
                known=known,
            )
        )
    if request.topic:
        raise Invalid(_("--topic: a fête opens topics of its own; give --section."))
    try:
        return actions.check_fete(herald, forum, _amended(read_toml(file), request), file.parent)
    except Invalid as error:
        raise located(request.game, error) from None


def _amended(written: dict[str, Any], request: Request) -> dict[str, Any]:
    """A flag prevails over the file, wherever that gives the same thing."""
    flags = {
        "titre": request.title,
        "discours": request.speech,
        "section": request.section,
        "arbitre": list(request.arbiters),
    }
    given, entries = dict(request.options or {}), written.get("jeux")
    for entry in entries if isinstance(entries, list) else []:
        if isinstance(entry, dict) and isinstance(own := entry.get("options"), dict):
            own |= {key: value for key, value in given.items() if key in own}
    if isinstance(shared := written.setdefault("options", {}), dict):
        shared |= given
    return written | {key: value for key, value in flags.items() if value}


def _schedule(fete: FetePlan, zone: ZoneInfo) -> list[str]:
    def day(moment: datetime) -> str:
        return localised(
            Worded(f"{moment.astimezone(zone):%a %d %b %Y}", environment.day(str(moment), zone))
        )

    width = max(len(dates.title) for dates in fete.dates)
    return [
        *(f"  {d.title:{width}}  {day(d.opens)} - {day(d.usual_end)}" for d in fete.dates),
        localised(
            _(
                "It should end on {usual} with {players} players a game, and by {latest} at "
                "the latest with up to {most}.",
                usual=day(fete.usual_end),
                players=min(USUAL_PLAYERS, fete.field),
                latest=day(fete.latest_end),
                most=fete.field,
            )
        ),
    ]
