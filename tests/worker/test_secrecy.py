"""Two games that differ only in what is secret give the same posts, at the same times."""

import re
from contextlib import closing
from datetime import timedelta
from random import Random

import pytest

from service.store.database import Database
from tests.worker.shortcut import recipe
from tests.worker.world import World

pytestmark = pytest.mark.long

NAMES = ("Aliénor", "Gauvain", "Mahaut", "Thibaut", "Pipeau", "Bailli", "Perrin")
MINUTE = timedelta(minutes=1)
BRISKLY = {"inscriptions": "12min", "delai": "24min"}


class Watched:
    """Cron ticks on the minute, and members write in between."""

    def __init__(self, db, game, seed, **options):
        self.world, self.pick, self.seen = World(db), Random(seed), []
        self.world.ids["Perrin"] = self.world.board.add_member("Perrin")
        self.world.board.mail.folder_size = 500
        self.world.seed, self._minute = str(seed), self.world.clock.now()
        kind, usual = recipe(game)
        self.world.open(kind, **usual | BRISKLY | options)

    def minute(self, *pms, post=None):
        world = self.world
        self._minute += MINUTE * 2
        world.clock.sleep((self._minute - world.clock.now()).total_seconds() - 20)
        if post:
            world.post(*post)
        for name, text in pms:
            world.pm(name, text, world.ref)
        world.clock.sleep((self._minute - world.clock.now()).total_seconds())
        assert world.herald.tick() == []
        posts = world.board.posts(world.topic)
        self.seen.append([(p.time, re.sub(r"\b[0-9a-f]{8,}\b", "", p.text)) for p in posts])

    def until_the_deadline(self, secrets):
        """`secrets` gives what is sent in secret during a minute, the last included."""
        waits = self.world.row().opened.timers.keys()
        while self.world.row().opened.timers.keys() == waits:
            self.minute(*secrets())


def both(tmp_path, play):
    seen = []
    for side in range(2):
        (tmp_path / str(side)).mkdir()
        with closing(Database(tmp_path / str(side) / "heraut.db")) as db:
            seen.append(play(db, side).seen)
    return seen


@pytest.mark.parametrize("seed", range(3))
def test_a_loup_garou(tmp_path, seed):
    def play(db, side):
        game = Watched(db, "loup-garou", f"{seed} {side}", reveler=False, joueurs_max=7)
        for name in NAMES:
            game.minute(post=(name, "Je m’inscris"))
        # The loups name nobody, since who dies is public.
        orders = ("Je sonde {}", "meute : {} ?", "Je protège {}", "Je sonde Nul", "Peut-être {}")

        def secrets():
            senders = game.pick.sample(NAMES, game.pick.randint(0, 3))
            return [(n, game.pick.choice(orders).format(game.pick.choice(NAMES))) for n in senders]

        for _ in ("night", "dawn", "day"):
            game.until_the_deadline(secrets)
        return game

    first, second = both(tmp_path, play)
    assert first == second


@pytest.mark.parametrize("seed", range(3))
def test_an_anonymous_concours(tmp_path, seed):
    def play(db, side):
        game = Watched(db, "prix-de-poesie", seed, jury={"style": 5})
        game.pick = pick = Random(f"{seed} {side}")
        for number, name in enumerate(pick.sample(NAMES, 3)):
            game.minute((name, f"Mon poème : le vers {number}"))
        game.until_the_deadline(list)
        game.until_the_deadline(lambda: [(pick.choice(NAMES), str(pick.randint(1, 4)))])
        return game

    first, second = both(tmp_path, play)
    assert first == second


@pytest.mark.parametrize("seed", range(3))
def test_a_secret_quiz(tmp_path, seed):
    def play(db, side):
        questions = [{"question": "Quel fleuve passe à Tours ?", "reponses": ["Loire"]}]
        game = Watched(db, "devinettes", f"{seed} {side}", secret=True, questions=questions)
        pick = game.pick
        game.until_the_deadline(lambda: [(pick.choice(NAMES), pick.choice(["Loire", "Seine"]))])
        # Who was right is public from then on.
        game.seen[-1] = [time for time, _ in game.seen[-1]]
        return game

    first, second = both(tmp_path, play)
    assert first == second
