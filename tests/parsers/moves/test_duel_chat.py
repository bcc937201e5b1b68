"""In every duel, the talk that follows an order leaves it as it was."""

import pytest

from parsers.moves import armure, attitudes, escrime, joute
from parsers.moves.duels import DuelOrder
from tests.parsers.moves.shorthands import Reader

READERS = {
    "joute": Reader(joute, "Oriane", ["Colin"]),
    "armure": Reader(armure, "Oriane", ["Colin"], scene=armure.Scene(False, True, False)),
    "attitudes": Reader(attitudes, "Oriane", ["Colin"]),
    "escrime": Reader(escrime, "Oriane", ["Colin"], scene=escrime.Scene(False, True)),
}
ORDERS = {
    "joute": "je vise la tête, je protège le torse, attaque 11, défense 8",
    "armure": "je vise les jambes, je protège la tête et le torse, attaque +4, défense +2",
    "attitudes": "je choisis la ruse",
    "escrime": "je pare le ventre. Attaque 6, défense 2. Attaque 1 torse",
}


def reader_of(game):
    return lambda message: READERS[game].best(message, DuelOrder, is_private=True)


@pytest.mark.parametrize(
    ("game", "chat"),
    [
        ("joute", "La prochaine fois je vise le cou !"),
        ("joute", "Tout à l'heure j'ai visé le cou, raté."),
        ("armure", "Au prochain round, je vise la tête."),
        ("armure", "Je pourrais charger, mais non."),
        ("armure", "J'aurais bien esquivé."),
        ("attitudes", "J'aurais pu ruser."),
        ("armure", "Jolie charge, Colin !"),
        ("armure", "J'ai chargé pour rien."),
        ("armure", "Je récupère de ma grippe et je me lève tôt."),
        ("attitudes", "Et au tour suivant ce sera assaut."),
        ("escrime", "Au prochain assaut je vise le bras."),
    ],
)
def test_a_plan_a_memory_or_a_comment_changes_nothing(game, chat):
    read, order = reader_of(game), ORDERS[game]
    assert read(f"{order}. {chat}") == read(order) is not None


@pytest.mark.parametrize("game", ORDERS)
def test_before_any_order_the_next_round_is_the_open_one(game):
    read, order = reader_of(game), ORDERS[game]
    assert read(f"Bonsoir ! Au prochain tour, {order}") == read(order) is not None


@pytest.mark.parametrize("game", ["joute", "armure"])
def test_to_hit_is_to_aim(game):
    read, order = reader_of(game), ORDERS[game]
    assert read(order.replace("je vise", "je tape sur")).aimed == read(order).aimed
