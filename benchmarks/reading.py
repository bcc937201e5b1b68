"""How long a post takes to read, in every game, and how that grows with its length."""

import gc
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median
from time import process_time

from service.practice.players import SimulatedPlayers
from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.catalog import GAMES, game_type
from service.rules.core.events import Channel, Message
from service.rules.core.game import AnyGame
from service.rules.core.open_record import OpenRecord
from service.rules.core.reading import readings_of

PLAYERS = ("Renaud", "Mahaut", "Éloi d’Aunis", "Sibylle", "Colin")
WORDS, LENGTHS, RUNS = 400, (1, 4, 16), 15
# Dialogue, other people's moves and keywords in other senses: all that the reader must weigh.
STORY = """La pluie avait cessé vers midi, et Renaud, qui n’avait guère dormi, traversa la cour en
tenant son cheval par la bride. Il songeait à la lettre de son frère, restée sans réponse.

— Vous allez vraiment vous inscrire ? demanda Mahaut. Hier encore, vous juriez d’abandonner.
— Madame, je garde la tête haute, et je vise plus loin que cette lice, répondit-il en riant.

Un page passa, les bras chargés de lances. « Je vote pour Sibylle ! » criait-il à qui voulait
l’entendre, et personne ne l’écoutait. Si le vent tourne, pensa le chevalier, je frapperai au cou.
Il fit une révérence à la dame, but une gorgée de vin tiède, puis s’avança de trois pas vers
l’estrade, où le greffier taillait sa plume sans lever les yeux."""


def post(words: int, move: str) -> str:
    story = islice(cycle(STORY.replace("\n\n", "\n").split(" ")), words)
    return f"{' '.join(story)}\n[HRP]{move}[/HRP]"


def occasions(game: str) -> Iterator[tuple[Rehearsal, str, Channel, str]]:
    """A sign-up, then the first move once sign-ups have closed."""
    table = Rehearsal(game, game_type(game).sample_options)
    names = {table.member(name).id: name for name in (*PLAYERS, ARBITER)}
    *players, arbiter = names
    cast, seen = SimulatedPlayers(arbiter=arbiter, players=players, seed=0), set()
    while len(seen) < 2 and not table.finished:
        move = cast.next_move("", table.opened, table.opened.record.timers)
        if move is None:
            table.deadline()
            continue
        if move.member != arbiter and (stage := table.game.state.stage) not in seen:
            seen.add(stage)
            yield (
                table,
                names[move.member],
                Channel.PM if move.private else Channel.TOPIC,
                move.text,
            )
        (table.pm if move.private else table.post)(names[move.member], move.text)


def milliseconds(game: AnyGame, said: Message) -> float:
    start = process_time()
    readings_of(game, said)
    return 1000 * (process_time() - start)


def main() -> None:
    trials = [
        (
            f"{name}, {table.game.state.stage}",
            OpenRecord(table.opened.record, around=table.surroundings).game,
            [
                Message(table.now, table.member(author), channel, post(WORDS * n, move))
                for n in LENGTHS
            ],
        )
        for name in GAMES
        for table, author, channel, move in occasions(name)
    ]
    gc.freeze()
    # In turn, so that a slow spell of the machine falls on all alike.
    runs = [
        [[milliseconds(game, said) for said in posts] for _, game, posts in trials]
        for _ in range(RUNS)
    ]
    print(f"CPU time for {WORDS} words; then the best for {LENGTHS[1:]} times as many")
    for (label, _, _), times in zip(trials, zip(*runs, strict=True), strict=True):
        short, *longer = zip(*times, strict=True)
        growth = ", ".join(f"{min(long) / min(short):.1f} ×" for long in longer)
        print(f"{label}: best {min(short):.1f} ms, median {median(short):.1f} ms; {growth}")


if __name__ == "__main__":
    main()
