"""Battle Royal's winner outlives its game, on a forum."""

from service.rules.core.open_record import OpenRecord
from tests.wording import words_of

SNIPER = (
    "Tireuse (MOU 10, INI 9, ATT 2, FOR 3, DEF 2, RES 4, COU 3, DIS 4, PA 16, "
    "TIR 20, arme FOR 20 portée 150/150/150)"
)
STRAW = "Mannequin (MOU 0, INI 0, ATT 0, FOR 0, DEF 0, RES 0, COU 0, DIS 0, PA 55)"
PLAYERS = ("Aliénor", "Gauvain")


def dealt(world, **options):
    world.open("battle-royal", grace="0s", joueurs_max=2, decor="aucun", **options)
    for name in PLAYERS:
        world.post(name, f"Je m’inscris avec {SNIPER}")
    world.settle()


def test_named_by_pm_after_the_end_it_is_the_next_mercenaire(world):
    dealt(world, mercenaire=STRAW)
    assert [world.told(name, words_of("battle-royal/private#card")) for name in PLAYERS] == [1, 1]
    world.pm("Aliénor", "en A1")
    world.post("Gauvain", "J’abandonne")
    world.settle()
    for _ in range(5):
        if not world.game()["finished"]:
            world.pm("Aliénor", "tire sur le mercenaire")
            world.settle()
    game = OpenRecord(world.row().opened).game
    world.pm(game.seat(game.winner.owner).name, "Je la nomme Longue-Vue, et elle redouble")
    world.settle()
    assert world.said("Longue-Vue redouble") == 1

    dealt(world, mercenaire="redoublant")
    assert world.said("Longue-Vue (MOU 10, INI 9, ATT 2, FOR 6,") == 1
