from random import Random

import pytest

from parsers.errors import Invalid
from service.practice.rehearsal import ARBITER, Rehearsal
from tests.wording import words_of

# A scenario's deal follows the seats.
NAMES = "Colin Hubert Mahaut Viviane Gaspard Bertrand Perrine Renaud Sibylle Ninon Thierry".split()
LOUP, OTHER_LOUP, VOYANTE, SORCIERE, CHASSEUR, GARDE = NAMES[:6]


def village(players=11, seed=None, **options):
    table = Rehearsal("loup-garou", options, **({"seed": seed} if seed else {"dice": []}))
    for name in NAMES[:players]:
        table.post(name, "Je m’inscris")
    table.dealt = table.deadline()
    return table


def dead(table):
    return [name for name, standing in table.players().items() if not standing["en_lice"]]


def night(table, *orders, dawn=()):
    for step in (orders, dawn):
        for name, order in step:
            assert table.pm(name, order).outcome == "accepted", order
        answer = table.deadline()
    return answer


def test_each_learns_his_own_role_and_a_loup_his_pack():
    private = village().dealt.private
    assert private.keys() == set(NAMES)
    assert [name for name in NAMES if OTHER_LOUP in private[name]] == [LOUP]


@pytest.mark.parametrize(("players", "roles"), [(4, "loup"), (6, "loup, Loup, loup")])
def test_too_few_players_or_too_many_loups_cancel_it(players, roles):
    assert village(players, roles=roles).game.state.void


@pytest.mark.parametrize("roles", ["voyante", "loup, garde, garde", "loup, cupidon"])
def test_a_list_of_roles_is_checked(roles):
    with pytest.raises(Invalid, match="roles"):
        Rehearsal("loup-garou", {"roles": roles})


@pytest.mark.parametrize(
    ("name", "order", "taken"),
    [
        (LOUP, "Cette nuit, je mange Perrine.", ["Je dévore Perrine"]),
        (LOUP, "Je dévore Renaud… non, plutôt Perrine", ["Je dévore Perrine"]),
        (LOUP, "Je dévore Perrine.\nMeute : je dévore Renaud demain", ["Je dévore Perrine"]),
        (VOYANTE, "Bonsoir ! je sonde colin, merci", ["Je sonde Colin"]),
        (GARDE, "Je me protège", ["Je protège Bertrand"]),
        (GARDE, "Je veille sur Ninon", ["Je protège Ninon"]),
        ("Ninon", "Je ne fais rien", ["Je ne fais rien"]),
        (LOUP, "Je ne dévore pas Perrine", []),
        (LOUP, "Je dévore Perrine ou Renaud", []),
        (LOUP, "Je dévore Hubert", []),
    ],
)
def test_a_night_order(name, order, taken):
    table = village()
    table.pm(name, order)
    assert table.game.situation(table.member(name).id)["orders"] == taken


def test_the_garde_stops_the_loups_but_not_the_poison_nor_twice_running():
    table = village()
    orders = [(LOUP, "Je dévore Ninon"), (GARDE, "Je protège Ninon")]
    night(table, *orders)
    table.deadline()
    assert (dead(table), table.pm(*orders[1]).outcome) == ([], "refused")
    night(table, (GARDE, "Je protège Renaud"), dawn=[(SORCIERE, "J’empoisonne Renaud")])
    assert dead(table) == ["Renaud"]


def test_both_potions_in_one_message():
    table = village()
    night(table, (LOUP, "Je dévore Ninon"), dawn=[(SORCIERE, "Je sauve, et j’empoisonne Colin")])
    assert dead(table) == [LOUP]


def test_the_chasseur_shoots_before_the_day_and_nobody_else_does():
    table = village()
    night(table, (LOUP, "Je dévore Gaspard"))
    assert table.post("Ninon", "Je tire sur Colin").outcome == "ignored"
    assert table.post("Ninon", "Je vote contre Colin").outcome == "refused"
    table.post(CHASSEUR, "Je tire sur Hubert")
    assert dead(table) == [OTHER_LOUP, CHASSEUR]
    assert table.post("Ninon", "Je vote contre Colin").outcome == "accepted"


def test_a_message_to_the_pack_reaches_the_loups_alone_as_text():
    table = village()
    answer = table.pm(LOUP, "meute : j’abandonne Ninon, je dévore Renaud [/quote]")
    assert (answer.public, answer.private.keys(), dead(table)) == ("", {LOUP, OTHER_LOUP}, [])
    assert "je dévore Renaud" in answer.private[OTHER_LOUP]
    assert answer.private[OTHER_LOUP].count("[/quote]") == 1
    assert table.pm("Ninon", "meute : bonsoir").outcome == "refused"


def test_an_unanswered_question_is_played_when_the_night_ends():
    table = village(5)
    assert table.pm(LOUP, "Peut-être que je dévore Viviane").asked
    table.deadline()
    assert dead(table) == ["Viviane"]


def test_a_vote_for_someone_is_asked_about():
    table = village()
    night(table)
    assert table.post("Ninon", "Je vote pour Colin").asked
    table.pm("Ninon", "oui")
    assert table.players()[LOUP]["voix"] == 1


def test_the_count_is_posted_once_in_ten_posts():
    table = village()
    night(table)
    outcomes = [table.post("Ninon", "Décompte").outcome for _ in range(11)]
    assert outcomes == ["accepted", *["ignored"] * 9, "accepted"]


def test_the_arbiters_night_orders_are_announced_without_names():
    table = village(5)
    public = table.pm(ARBITER, "pour Colin : je dévore Viviane").public
    table.deadline()
    assert (
        LOUP
        not in public
        + table.pm(ARBITER, "rectifier Colin : je dévore Gaspard").public.split("Jour")[0]
    )
    assert dead(table) == ["Gaspard"]


@pytest.mark.parametrize(("reveler", "left"), [("oui", ["Ninon"]), ("non", [])])
def test_nobody_comes_back_once_his_role_is_told(reveler, left):
    table = village(reveler=reveler)
    table.post("Ninon", "J’abandonne")
    table.pm(ARBITER, "réintégrer Ninon")
    assert dead(table) == left


def test_the_arbiter_hears_of_two_days_of_silence():
    table, told = village(5), []
    for _ in range(4):
        for name in NAMES[:4]:
            table.post(name, "Quel temps !")
        told.append(table.deadline().private.get(ARBITER, ""))
    assert [text.count(words_of("common/arbiter#silent")) for text in told] == [0, 0, 0, 1]
    assert "Gaspard" in told[-1]


@pytest.mark.parametrize("seed", range(8))
def test_two_games_that_differ_only_in_their_secrets_look_the_same(seed):
    """Other roles, other orders and other talk in the pack, for the same deaths and votes."""
    tables = [village(8, f"{seed} {side}", reveler=False) for side in "ab"]
    roles = [{name: one["role"] for name, one in table.players().items()} for table in tables]
    plain = [name for name in NAMES[:8] if all(dealt[name] != "loup" for dealt in roles)]
    victim, hanged, voter = Random(seed).sample(plain, 3)
    seen = []
    for table, dealt, pick in zip(tables, roles, (Random(seed), Random(~seed)), strict=True):
        log = [table.dealt.public]

        def watch(answer, table=table, log=log):
            log += [(answer.public, table.tableau(), table.now)] * bool(answer.public)
            log += [table.tableau()] * (table.tableau() not in log)

        loups = [name for name in dealt if dealt[name] == "loup"]
        for name in pick.sample(list(dealt), 6):
            order = pick.choice(["Je sonde {}", "meute : {} ?", "Je dévore {}", "Je ne fais rien"])
            watch(table.pm(name, order.format(pick.choice(NAMES[:8]))))
        for loup in loups:
            watch(table.pm(loup, f"Je dévore {victim}"))
        watch(table.deadline())
        watch(table.deadline())
        watch(table.post(voter, f"Je vote contre {hanged}"))
        watch(table.deadline())
        seen.append(log)
    assert roles[0] != roles[1]
    assert seen[0] == seen[1]


def test_the_count_of_dice_does_not_show_that_the_loups_disagreed():
    rolled = []
    for victims in ((0, 0), (0, 1)):
        table = village(8, "essai")
        loups = [name for name, one in table.players().items() if one["role"] == "loup"]
        others = [name for name in NAMES[:8] if name not in loups]
        night(
            table,
            *((loup, f"Je dévore {others[n]}") for loup, n in zip(loups, victims, strict=True)),
        )
        rolled.append(table.opened.record.rolled)
    assert rolled[0] == rolled[1]
