"""`simulate`: what an option does, seen before it is used."""

import json
from collections.abc import Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from statistics import median_low
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from parsers.errors import _
from service.language import labelled, localised, show
from service.practice.simulation import Played, Share, shares, simulate
from service.rules.catalog import game_type
from service.worker.admin import game_files

_DAY, _HOUR = timedelta(days=1), timedelta(hours=1)
# So that two seeds share no game.
_SEEDS_APART = 1_000_000


def run(
    game: str, options: Mapping[str, Any], *, players: int, games: int, seed: int, as_json: bool
) -> None:
    own = game_files.resolved(game, options, Path())
    kind, progress = game_type(own.game), Console(stderr=True)
    seeds = range(seed * _SEEDS_APART, seed * _SEEDS_APART + games)
    played = list(
        track(
            simulate(own.game, own.options, players, seeds),
            description=kind.title,
            total=games,
            console=progress,
            transient=True,
            # Its own thread must not be running when the processes are forked.
            auto_refresh=False,
            disable=not progress.is_terminal,
        )
    )
    if as_json:
        print(json.dumps(_document(played)))
        return
    show(
        localised(
            _(
                "{title}: {games} game(s) of {players} players",
                title=kind.title,
                games=games,
                players=players,
            )
        )
    )
    _print_lengths(played)
    _print_shares(shares(played), kind.label(kind.main_prize or kind.prizes[0]))


def _spread(values: Sequence[Any]) -> dict[str, Any]:
    return {"least": min(values), "median": median_low(values), "most": max(values)}


def _document(played: Sequence[Played]) -> dict[str, Any]:
    return {
        "games": len(played),
        "no_winner": sum(not game.has_winner for game in played),
        "hours": _spread([round(game.lasted / _HOUR, 1) for game in played]),
        "turns": _spread([game.turns for game in played]),
        "traits": [vars(share) for share in shares(played)],
    }


def _print_lengths(played: Sequence[Played]) -> None:
    def written(lasted: timedelta) -> str:
        if lasted >= 2 * _DAY:
            return localised(_("{days:.0f} days", days=lasted / _DAY))
        return f"{lasted / _HOUR:.0f} h" if lasted >= 2 * _HOUR else f"{lasted.seconds // 60} min"

    lasted = {key: written(value) for key, value in _spread([g.lasted for g in played]).items()}
    turns = _spread([game.turns for game in played])
    for label, figures in ((_("After sign-ups"), lasted), (_("Turns"), turns)):
        spread = _("{median} as a rule, from {least} to {most}", **figures)
        show(labelled(label, spread if len({*figures.values()}) > 1 else figures["median"]))
    if barren := sum(not game.has_winner for game in played):
        show(labelled(_("With no winner"), barren))


def _print_shares(found: Sequence[Share], prize: str) -> None:
    table = Table("", "", box=box.SIMPLE_HEAD)
    for heading in (localised(_("Players")), prize, localised(_("Rate")), "95 %"):
        table.add_column(heading, justify="right")
    for share, before in zip(found, [None, *found], strict=False):
        is_first = before is None or before.kind != share.kind
        if is_first and before:
            table.add_row()
        least, most = share.interval
        table.add_row(
            share.kind if is_first else "",
            share.value,
            str(share.players),
            str(share.wins),
            f"{share.rate:.0%}",
            f"{100 * least:.0f}–{most:.0%}",
        )
    if found:
        Console(markup=False, highlight=False).print(table)
