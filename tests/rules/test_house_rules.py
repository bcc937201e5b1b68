import pytest

from parsers.errors import Invalid
from service.practice.rehearsal import ARBITER, Rehearsal
from service.practice.simulation import play_out
from service.rules.catalog import GAMES, game_type
from service.validation import validated
from tests.worker.shortcut import brief_options

TABLES = [(game, key) for game in GAMES for key in game_type(game).options_type.tables()]
FIGHTER = "Je m’inscris (Force 5, Charisme 5, Intelligence 5, niveau 2)"
RP = "Ce soir la lune brille sur vos épaules, et je ne sais plus danser."


def posts(game, options, seed):
    table = Rehearsal(game, brief_options(game) | options, seed=str(seed))
    play_out(table, players=4, seed=seed)
    return table.posted


def duel(game, sign_up=FIGHTER, **options):
    table = Rehearsal(game, options, dice=[3] * 50)
    for name in ("Aude", "Brice"):
        table.post(name, sign_up)
    table.deadline()
    return table


def ball(**options):
    table = Rehearsal("bal", {"themes": "lune, épée", **options}, dice=[])
    for name, role in zip("ABCD", ("danseur", "danseuse") * 2, strict=True):
        table.post(f"{name}lix", f"Je m’inscris comme {role} (Charisme 5)")
    table.deadline()
    return table


@pytest.mark.long
@pytest.mark.parametrize(("game", "key"), [one for one in TABLES if one != ("bal", "bareme")])
def test_every_table_changes_how_a_game_goes(game, key):
    figures = game_type(game).options_type.tables()[key]
    other = {n: v + 2 if v + 2 <= figures.most else v - 2 for n, v in figures.usual.items()}
    longer = {"tours_max": 12} if "tours_max" in brief_options(game) else {}
    assert any(
        posts(game, longer | {key: other}, seed) != posts(game, longer, seed) for seed in range(12)
    )


@pytest.mark.parametrize(("game", "key"), TABLES)
def test_the_tableau_lists_only_the_row_that_differs(game, key):
    usual = brief_options(game)
    (name, figure), (other, _) = [*game_type(game).options_type.tables()[key].usual.items()][:2]
    table = Rehearsal(game, usual | {key: {name.upper(): figure + 1}})
    (listed,) = (rule for rule in table.game.options.house_rules().values() if " = " in str(rule))
    assert listed == f"{name} = {figure + 1}"
    assert "la règle diffère" in table.tableau()
    assert other in getattr(table.game.options, key)


@pytest.mark.parametrize("game", GAMES)
def test_the_usual_rules_differ_in_nothing(game):
    required = {"theme": "lune"} if game == "bal-simple" else {}
    assert Rehearsal(game, required).game.options.house_rules() == {}


def test_no_secret_is_listed():
    questions = [{"question": f"Combien font {n} et 1 ?", "reponses": [n + 1]} for n in range(99)]
    assert "Combien" not in Rehearsal("soldats", {"questions": questions}).tableau()
    assert "églantine" not in Rehearsal("bal", {"themes": "églantine, épée"}).tableau()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"marto": 2}, "marteau"),
        ({"hache": True}, "nombre entier"),
        ("hache", "nombre entier"),
        ("hache = 99", "à 20"),
        ("fléau = 1, Fleau = 2", "deux fois"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(given, cause):
    with pytest.raises(Invalid) as raised:
        validated(game_type("armure").options_type, {"armes": given})
    assert raised.value.french.startswith("armes")
    assert cause in raised.value.french


@pytest.mark.parametrize(
    ("game", "option", "order"),
    [
        ("armure", "vannes", "je vise le torse, je protège la tête, vanne : « Pleutre ! »"),
        ("escrime", "depassement", "dépassement 1, Attaque 1 Torse"),
        ("attitudes", "manoeuvres", "Ruse, je le fais tomber"),
    ],
)
def test_a_part_that_is_left_out_is_refused(game, option, order):
    for is_played, outcome in ((True, "accepted"), (False, "refused")):
        table = duel(
            game, "Je m’inscris" if game == "attitudes" else FIGHTER, **{option: is_played}
        )
        if game != "attitudes":
            table.deadline()
        answer = table.pm("Aude", order)
        assert answer.outcome == outcome
    assert "se joue sans" in answer.private["Aude"]


def test_a_new_mark_is_read_in_a_note_and_may_be_doubled():
    gains = []
    for note in ("thème lune", "thème lune, alexandrins +4"):
        table = ball(eloquence={"Alexandrin": 4})
        assert table.pm(ARBITER, "défi : alexandrin").outcome == "accepted"
        table.post("Alix", RP)
        for _ in range(2):
            table.deadline()
        assert table.pm(ARBITER, f"note Alix : {note}").outcome == "accepted"
        gains.append(table.players()["Alix"]["presence"])
    assert gains[1] - gains[0] == 8


def test_an_encouragement_is_worth_what_the_house_says():
    table = ball(bareme={"encouragement": 7})
    assert "(+7)" in table.pm(ARBITER, "encourager Alix").public
    for _ in range(2):
        answer = table.deadline()
    assert "encouragement +7" in answer.public


def test_a_ball_without_ornaments_keeps_the_rp():
    answer = ball(ornements=False).post("Alix", f"{RP} (compliment)")
    assert answer.outcome == "accepted"
    assert "se joue sans" in answer.private["Alix"]


def test_a_foire_takes_a_new_mark_and_another_scale():
    table = Rehearsal("foire", {"marques": {"rêve": 10, "humour": 3}})
    table.post("Aude", "Mon échoppe : de beaux draps de Flandre.")
    table.deadline()
    note = "note Aude : expérience 1, confiance 1, attestation 1, éloquence 1, rêve 9/10"
    assert table.pm(ARBITER, note).outcome == "refused"
    assert table.pm(ARBITER, f"{note}, humour 3").outcome == "accepted"
    assert table.players()["Aude"]["total"] == 16
