"""A tour, from the gains to the régénération."""

from itertools import cycle

from parsers.moves.battle_royal_order import MERCENAIRE
from parsers.moves.figurines import Ability
from service.rules.games.battle_royal.arena import Arena
from service.rules.games.battle_royal.blows import shoot_all
from service.rules.games.battle_royal.combat import fight_all
from service.rules.games.battle_royal.gains import spend
from service.rules.games.battle_royal.movement import Move
from service.rules.games.battle_royal.state import Figurine
from service.rules.games.battle_royal.wounds import Wound

_REGENERATES_FROM = 5


def play_tour(arena: Arena) -> None:
    arena.field.moves, arena.field.losses = [], []
    _take_gains(arena)
    arena.chapter("movement")
    by_discipline = arena.ranked(arena.field.contenders, "DIS")
    _draw_cards(arena, by_discipline[0])
    shoot_all(arena)
    fight_all(arena, by_discipline)
    if not arena.is_decided:
        _regenerate(arena)


def _take_gains(arena: Arena) -> None:
    arena.chapter("gains")
    for figurine in arena.field.contenders:
        order = arena.order(figurine)
        figurine.habits = order.habits
        if figurine.spoils:
            gains = spend(figurine, order)
            arena.note("gained", figurine, gains=gains, abilities=list(order.trades))


def _draw_cards(arena: Arena, first: Figurine) -> None:
    players = arena.field.contenders
    place = players.index(first)
    cards = arena.dice.shuffle(arena.field.living).items
    arena.note("cards", first, keys=[])
    for card, drawer in zip(cards, cycle(players[place:] + players[:place])):
        if card.key == MERCENAIRE:
            arena.controller = drawer
            arena.note("controls", drawer)
        Move(arena, card).play()


def _regenerate(arena: Arena) -> None:
    arena.chapter("upkeep")
    for figurine in arena.field.living:
        if figurine.wound and figurine.can(Ability.REGENERATION):
            healed = arena.d6() >= _REGENERATES_FROM
            figurine.wound = Wound(figurine.wound - healed)
            arena.note("regeneration", figurine, passed=healed, wound=figurine.wound.label)
