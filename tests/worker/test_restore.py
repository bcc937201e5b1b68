"""The database goes back to a backup, and the forum does not."""

import pytest

from parsers.pages.engines import ENGINES
from service.cli.verify import verify
from service.practice.players import SimulatedGroup
from tests.wording import words_of
from tests.worker.shortcut import EVERY_KIND, fewest_players, recipe
from tests.worker.world import HOLD, SIGN_UP, STRIKE, World

pytestmark = pytest.mark.long

HELD = "est suspendue"
PARRY = "Attaque +1, Défense +3, je vise le flanc, je protège le torse"


def play(world, first=HOLD, second=HOLD):
    world.pm("Aliénor", first, world.ref)
    world.pm("Gauvain", second, world.ref)
    world.settle()


def burn_the_mail(world):
    for pm in world.board.pms_to(world.ids["Héraut"]):
        pm.place, pm.unread = type(pm.place).DELETED, False


def found(world, backup):
    """Restore, and tick until the herald has said all that it has to."""
    world.restore(backup)
    alerts = world.tick()
    for _ in range(3):
        alerts += world.tick()
    return alerts


@pytest.mark.parametrize("engine", ENGINES)
def test_the_game_is_held_then_goes_on_from_where_the_topic_left_it(db, engine):
    world = World(db, engine=engine)
    world.duel()
    backup = world.back_up()
    play(world)
    play(world, PARRY)
    posts, before = world.posts(), world.row().opened
    world.wait(days=3)

    assert ["is held" in alert for alert in found(world, backup)] == [True]
    assert (world.posts(), world.told("Prévôt", HELD), world.game()["held"]) == (posts, 1, True)

    world.pm("Prévôt", "rattraper", world.ref)
    world.settle()
    after = world.row().opened
    assert (after.state, after.rolled, after.seeds) == (before.state, before.rolled, before.seeds)
    assert (world.said(words_of("common/topic#caught_up")), world.said("par défaut")) == (1, 0)
    play(world, STRIKE)
    assert world.game()["winners"]["champion"] == ["Aliénor"]
    verify(world.herald, world.ref)


def test_an_order_of_the_open_round_outlives_a_restore(duel):
    backup = duel.back_up()
    duel.pm("Aliénor", STRIKE, duel.ref)
    duel.settle()
    assert found(duel, backup) == []
    duel.pm("Gauvain", HOLD, duel.ref)
    duel.settle()
    assert duel.game()["winners"]["champion"] == ["Aliénor"]


def test_orders_that_went_to_make_room_are_asked_for_again(duel):
    duel.board.mail.folder_size = 4
    backup = duel.back_up()
    for name in ("Aliénor", "Prévôt", "Prévôt", "Prévôt"):
        duel.pm(name, STRIKE if name == "Aliénor" else "file", duel.ref)
        duel.settle()
    assert STRIKE not in duel.inbox()
    duel.wait_for_deadline()
    found(duel, backup)
    assert (duel.said(words_of("common/topic#mail_lost")), duel.said("par défaut")) == (1, 0)


def test_a_game_that_has_ended_does_not_end_again(duel):
    backup = duel.back_up()
    play(duel, STRIKE)
    posts = duel.posts()
    duel.restore(backup)
    duel.say("pause")
    duel.wait(days=3)
    duel.tick()
    duel.say("reprendre")
    duel.tick()
    assert (duel.posts()[1:], duel.game()["winners"]["champion"]) == (posts[1:], ["Aliénor"])
    assert duel.told("Prévôt", words_of("common/arbiter#held_and_over")) == 1


def test_nor_can_it_be_played_on_from_its_public_seed_when_the_orders_are_gone(duel):
    backup = duel.back_up()
    play(duel, STRIKE)
    burn_the_mail(duel)
    posts = duel.posts()
    found(duel, backup)
    for command in ("repartir", "rattraper", "clore", "arrêter", "confirmer"):
        duel.pm("Prévôt", command, duel.ref)
        duel.tick()
    duel.post("Mahaut", SIGN_UP)
    duel.settle()
    assert (duel.posts(), duel.game()["finished"], duel.row().opened.rolled) == (posts, True, 1)
    assert duel.status()["problems"] == []


def test_the_arbiter_gives_what_is_missing_and_only_the_posted_result_will_do(duel):
    backup = duel.back_up()
    play(duel, PARRY)
    burn_the_mail(duel)
    posts, players = duel.posts(), duel.game()["players"]
    found(duel, backup)
    assert "Je n’ai pas de coup d" in duel.pms("Prévôt")[-1]

    duel.pm("Prévôt", f"pour Aliénor : {STRIKE}\npour Gauvain : {HOLD}\nrattraper", duel.ref)
    duel.tick()
    assert (duel.posts(), duel.game()["held"]) == (posts, True)

    assert words_of("common/arbiter#still_held") in duel.say(f"pour Aliénor : {PARRY}").text
    duel.say("rattraper")
    duel.settle()
    assert (duel.game()["players"], duel.game()["held"]) == (players, False)
    assert ("passe 2" in duel.posts()[-1], duel.said(words_of("common/topic#move_entered"))) == (
        True,
        0,
    )


def test_starting_over_says_what_it_corrects_and_rolls_no_die_again(duel):
    backup = duel.back_up()
    play(duel)
    play(duel)
    burn_the_mail(duel)
    seen = duel.row().opened
    found(duel, backup)
    duel.seed = "une autre"
    duel.pm("Prévôt", "repartir", duel.ref)
    duel.settle()
    assert duel.posts()[-1].startswith("Rectificatif")
    seed = duel.row().opened.seeds[-1]
    assert (seed.value, seed.first_roll) == ("une autre", seen.rolled + 1)
    play(duel, STRIKE)
    assert duel.game()["finished"]
    verify(duel.herald, duel.ref)


def test_ending_it_leaves_the_tableau_and_the_results_as_they_are(duel):
    backup = duel.back_up()
    play(duel)
    burn_the_mail(duel)
    posts = duel.posts()
    found(duel, backup)
    duel.say("arrêter\nconfirmer")
    duel.settle()
    *earlier, last = duel.posts()
    assert (earlier, "reste acquis" in last, "sans vainqueur" in last) == (posts, True, False)


def test_commands_that_left_no_trace_on_the_forum_are_found_by_their_results(world):
    world.open(grace="1h")
    backup = world.back_up()
    for name in ("Aliénor", "Gauvain"):
        world.post(name, SIGN_UP)
    for command in ("prolonger 2j", "clore", "clore"):
        world.settle()
        world.say(command)
    world.settle()
    before = world.row().opened
    found(world, backup)
    assert world.told("Prévôt", "je retrouve tout") == 1
    assert world.row().opened.state == before.state


def test_a_player_who_writes_meanwhile_is_told_once_and_his_order_is_kept(duel):
    backup = duel.back_up()
    play(duel)
    found(duel, backup)
    duel.pm("Aliénor", STRIKE)
    duel.pm("Gauvain", HOLD)
    for _ in range(3):
        duel.tick()
    assert (duel.told("Aliénor", HELD), duel.game()["finished"]) == (1, False)
    duel.say("rattraper")
    duel.settle()
    assert duel.game()["winners"]["champion"] == ["Aliénor"]


@pytest.mark.parametrize("ticks_first", [False, True])
def test_a_later_games_reference_is_not_given_again(duel, ticks_first):
    first, backup = duel.ref, duel.back_up()
    duel.section = duel.section if ticks_first else duel.board.add_section("Ailleurs")
    lost = duel.open("attitudes")
    duel.settle()
    duel.restore(backup)
    if ticks_first:
        assert [lost in alert for alert in duel.tick()] == [True]
    duel.section = min(duel.board.sections)
    assert (first, lost, duel.open("attitudes")) == ("joute-1", "attitudes-2", "attitudes-3")
    duel.pm("Aliénor", STRIKE, f"Re: [{lost}]")
    duel.settle()
    duel.ref = first
    assert (
        duel.told("Aliénor", words_of("common/desk#forgotten_game")),
        duel.order_of("Aliénor"),
    ) == (1, None)
    assert duel.told("Bailli", lost) == 1


@pytest.mark.parametrize("game", EVERY_KIND)
def test_every_game_is_retraced(world, game):
    world.board.mail.folder_size = 500
    kind, options = recipe(game)
    world.open(kind, **options)
    ids, backups = world.ids, []
    players = [ids[name] for name in fewest_players(game)]
    simulated = SimulatedGroup(
        world.board, herald=ids["Héraut"], arbiter=ids["Prévôt"], players=players
    )
    while len(world.posts()) < 7 and not world.game()["finished"]:
        backups.append(world.back_up())
        world.wait(seconds=1)
        if not simulated.act(world.db) and world.row().ends_at:
            world.wait_for_deadline()
        world.settle()
    posts, players, rolled = world.posts()[1:], world.game()["players"], world.row().opened.rolled
    world.restore(backups[max(len(backups) - 15, 0)])
    world.tick()
    world.say("rattraper")
    world.settle()
    assert (world.game()["held"], world.posts()[1 : len(posts) + 1]) == (False, posts)
    assert (world.game()["players"], world.row().opened.rolled) == (players, rolled)
    assert world.told("Prévôt", "je retrouve") == 1
