"""An organiser's game, tried before it is opened: the posts of one game, and who wins many."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count, takewhile
from statistics import median_low

from service.practice.rehearsal import Rehearsal
from service.practice.simulation import Share, play_one, play_out, shares
from service.worker.admin.game_files import GameFile
from service.writing.renderer import GameListing, Setting

PLAYERS = 6
_MOST_GAMES = 300
# Someone is waiting for the page.
_SECONDS = 4


@dataclass(frozen=True)
class Trial:
    """`tableau` and `posts` are BBCode."""

    tableau: str
    posts: list[str]
    games: int
    players: int
    lasts: timedelta
    shares: list[Share]


def try_out(file: GameFile, setting: Setting) -> Trial:
    until, options = time.monotonic() + _SECONDS, file.options | {"coulisses": False}
    listing = GameListing(f"{file.game}-…", file.title, file.speech)
    table = Rehearsal(
        file.game, options, setting=setting, listing=listing, opened=datetime.now(UTC)
    )
    tableau, players = table.tableau(), min(table.game.options.joueurs_max or PLAYERS, PLAYERS)
    played = [play_out(table, players, seed=0)]
    seeds = takewhile(lambda seed: seed < _MOST_GAMES and time.monotonic() < until, count(1))
    played += [play_one(file.game, options, players, seed) for seed in seeds]
    lasts = median_low(game.lasted for game in played)
    return Trial(tableau, table.posted, len(played), players, lasts, shares(played))
