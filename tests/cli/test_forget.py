"""`heraut forget`: a word that only one member wrote is gone from the database's very bytes."""

import io
import re

import httpx
import pytest
from sqlalchemy import select

from service.erased import ERASED
from service.practice.forum.records import Folder
from service.rules.catalog import GAMES
from service.rules.core.state import Stage
from service.store.tables import DraftRow, MemberRow, MessageRow
from tests.console.visit import RPS, Visit, dance, open_floor
from tests.relay.hand import Relay
from tests.store import copies, places
from tests.worker.shortcut import Shortcut, brief_options, fewest_players
from tests.worker.world import HOLD, SIGN_UP, STRIKE

pytestmark = pytest.mark.long

MARKER = "Zorglub"
# How each game's moves come to carry a word of their author's, besides the name that is cried.
OWN_WORDS = {
    "joute": (r"(?i)^je m.inscris.*", rf"\g<0>. Je joute en l’honneur de dame {MARKER}ette."),
    "armure": (r"vanne : « ", rf"\g<0>{MARKER} ! "),
    "escrime": (r"(?s)^(?!Attaque|Je m.inscris).*", f"Quel {MARKER} vous faites ! (vanne)"),
    "bal": (r"(?<=^mot : )\w+|^(?!.*(?:inscris|vote|mot :))\w+", rf"\g<0>{MARKER}"),
    "bal-simple": (r"dame Oriane|«", rf"\g<0> {MARKER}"),
    "foire": (r"images\.example/|^Mon \w+ : ", rf"\g<0>{MARKER}"),
    "battle-royal": (r"(?<=inscris avec )[^(]+", f"{MARKER} le Borgne "),
}
# The fields of each state that must then hold it, or the test would prove nothing.
KEPT = {
    "joute": ("honour", "outsiders", "style"),
    "armure": ("vanne", "style"),
    "escrime": ("text",),
    "attitudes": ("style",),
    "soldats": ("victim",),
    "bal": ("words", "themes", "text"),
    "bal-simple": ("text",),
    "foire": ("text", "address"),
    "battle-royal": ("name",),
}
# One with which she loses a soldier.
SEEDS = {"soldats": 2}


def stored(world, word=MARKER):
    """In the rows as well, since PostgreSQL compresses the long ones."""
    pieces = [*places.contents(world.db), repr(copies.take(world.db)).encode()]
    return any(word.lower().encode() in piece.lower() for piece in pieces)


def fields_holding(value, key=None):
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else ((key, i) for i in value):
            yield from fields_holding(item, name)
    elif MARKER in str(value):
        yield key


def with_marker(game):
    requests = iter([f"\nAnnoncez-moi : dame {MARKER} la Fière"])

    def reword(name, text):
        if name == "Prévôt":
            return text
        if name != "Aliénor":
            return text.replace(MARKER, "")  # or a theme of hers would be in their own texts
        text = re.sub(*OWN_WORDS.get(game, ("$^", "")), text)
        return text + next(requests, "")

    return reword


@pytest.mark.parametrize("game", GAMES)
def test_his_words_go_from_every_game_and_its_results_stay(world, admin, game):
    world.open(game, **brief_options(game))
    table = Shortcut(world, players=fewest_players(game), writes=True, seed=SEEDS.get(game, 0))
    reword = with_marker(game)
    table.play(until=lambda game: game.state.stage is Stage.PLAY, reword=reword)
    table.write("Aliénor", f"Je vise {MARKER}", private=True)
    table.write("Aliénor", f"Je m'inscris, foi de {MARKER}")
    table.write("Gauvain", "Par saint Frusquin !")
    table.play(reword=reword)
    assert set(fields_holding(world.row().opened.state)) >= {"announced_as", *KEPT.get(game, ())}
    before = world.game()

    code, told, _ = admin("forget", "aliénor", "--yes")
    assert (code, "states of games: 1" in told, world.ref in told) == (0, True, True)
    assert (stored(world), stored(world, "Frusquin")) == (False, True)
    assert world.game() == before
    assert admin("verify", world.ref)[0] == 0
    visit = Visit(world, "Prévôt")
    assert visit.get(f"/parties/{world.ref}").status == 200
    assert ERASED in visit.get(f"/parties/{world.ref}/journal").text
    assert "`heraut forget` has erased" in admin("export", world.ref)[2]
    assert table.write("Gauvain", "détail", private=True) == "accepted"
    table.write("Prévôt", "rejouer", private=True)
    table.play()


def test_it_says_what_it_would_erase_and_asks(world, admin, monkeypatch):
    world.open()
    world.post("Pipeau", f"Vive {MARKER} !")
    world.settle()
    for answer in ("", "non\n"):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        code, told, error = admin("forget", "Pipeau")
        assert (code, "Nothing is erased" in error) == (1, True)
        assert "messages, with their subjects and images: 1" in told
        assert stored(world)
    monkeypatch.setattr("sys.stdin", io.StringIO("oui\n"))
    assert admin("forget", world.ids["Pipeau"])[0] == 0
    assert not stored(world)
    assert "To erase" not in admin("forget", "Pipeau")[1]
    assert "Nothing is stored under 'Pip'" in admin("forget", "Pip")[2]


def test_it_refuses_while_a_running_game_needs_his_texts(world, admin):
    dance(open_floor(world), RPS | {"Mahaut": f"{RPS['Mahaut']} {MARKER} !"})
    code, _, error = admin("forget", "Mahaut", "--yes")
    assert (code, f"Mahaut: {world.ref};" in error) == (1, True)
    with world.db.reading() as tx:
        assert ERASED not in tx.scalars(select(MessageRow.text)).all()
    assert world.say("arrêter\nconfirmer").whole
    assert admin("forget", "Mahaut", "--yes")[0] == 0
    world.settle()
    assert (stored(world), stored(world, "cueillissiez")) == (False, True)


def test_a_game_that_needs_none_of_them_plays_on_with_what_was_unsent(world, admin):
    world.open(grace="0s")
    world.post("Aliénor", f"{SIGN_UP}\nAnnoncez-moi : dame {MARKER}")
    world.post("Gauvain", SIGN_UP)
    world.pm("Prévôt", "clore")
    world.settle()
    world.pm("Aliénor", STRIKE, MARKER)
    world.pm("Aliénor", f"Attaque +1, Défense +1, je vise le {MARKER}")
    world.tick(budget=0)
    assert admin("forget", "Aliénor", "--yes")[0] == 0
    world.pm("Gauvain", HOLD)
    world.settle()
    assert (world.game()["winners"]["champion"], stored(world)) == (["Aliénor"], False)


def test_no_later_reading_stores_them_again_and_export_does_without_chat(world, admin):
    world.open()
    world.post("Gauvain", SIGN_UP)
    chat = world.post("Pipeau", f"{MARKER} est dans les gradins.")
    world.board.reply_as_guest(world.topic, "Un passant", f"Et {MARKER} y dort.")
    world.pm("Pipeau", f"Qui est {MARKER} ?")
    world.wire.meddle = lambda request, send: (
        httpx.Response(500) if request.method == "POST" and "ucp.php" in str(request.url) else None
    )
    world.tick()
    world.wire.meddle = None
    assert world.board.mail.folder(world.ids["Héraut"], Folder.INBOX)
    assert [admin("forget", name, "--yes")[0] for name in ("Pipeau", "Un passant")] == [0, 0]
    world.board.edit(chat, f"{MARKER} a quitté les gradins.")
    world.wait(minutes=16)
    world.settle()
    code, _, error = admin("export", world.ref)
    assert (code, "are left out" in error) == (0, True)
    assert world.say("arrêter\nconfirmer").whole
    world.settle()
    world.open(topic=world.topic)
    world.post("Pipeau", "Me revoilà, par saint Frusquin !")
    world.settle()
    assert (stored(world), stored(world, "Frusquin")) == (False, True)


def test_a_draft_and_what_the_arbiter_entered_for_him_go_too(world, admin):
    world.open("foire")
    world.pm("Bailli", "ouvrir joute")
    world.pm("Bailli", f"titre : La joute de {MARKER}", "Re: [ouverture]")
    world.settle()
    assert world.say(f"inscrire Bailli : Des draps de {MARKER}, à la juste aune.").whole
    world.settle()
    assert world.say("arrêter\nconfirmer").whole
    assert "drafts of a game: 1" in admin("forget", "Bailli", "--yes")[1]
    with world.db.reading() as tx:
        assert tx.scalar(select(DraftRow)) is None
    assert not stored(world)


def test_a_stand_typed_into_a_form_goes_though_he_never_wrote_and_has_left(world, admin):
    world.open("foire")
    page = Visit(world, "Prévôt").get(f"/parties/{world.ref}")
    stand = f"Du miel.\nclore\nEt du {MARKER} bien doux, à bon prix."
    assert page.command("Inscrire un membre", "Mahaut", stand).status == 200
    assert world.say("exclure Mahaut").whole
    assert stored(world)
    assert (admin("forget", "Mahaut", "--yes")[0], stored(world)) == (0, False)


def test_so_does_a_move_that_was_refused_or_that_reached_no_game(world, admin):
    world.open()
    world.post("Mahaut", "Oyez !")
    world.pm("Prévôt", f"pour Mahaut : je vise {MARKER}")
    world.pm("Bailli", f"pour Mahaut : je protège {MARKER}")
    world.settle()
    assert (admin("forget", "Mahaut", "--yes")[0], stored(world)) == (0, False)


def test_a_name_that_two_members_have_borne_needs_an_id(world, admin):
    world.open()
    world.post("Pipeau", "Oyez !")
    world.settle()
    world.board.rename(world.ids["Pipeau"], "Flûtiau")
    world.board.rename(world.ids["Mahaut"], "Pipeau")
    world.post("Mahaut", "Oyez !")
    world.settle()
    assert f"Pipeau ({world.ids['Mahaut']})" in admin("forget", "Pipeau", "--yes")[2]


def test_on_a_relay_what_is_yet_to_be_copied_is_worded_again(db, admin):
    relay = Relay(db)
    relay.open()
    relay.carry()
    relay.paste("Aliénor", f"{SIGN_UP}\nAnnoncez-moi : dame {MARKER}")
    relay.paste("Gauvain", SIGN_UP)
    relay.confirm()
    relay.say("clore")
    assert MARKER in relay.confirm().text
    with db.reading() as tx:
        own_id = tx.scalar(select(MemberRow.id).filter_by(name="Aliénor"))
    assert "Nothing is stored" in admin("forget", own_id, "--yes")[2]
    assert f"Aliénor (r{own_id})" in admin("forget", f"r{own_id}", "--yes")[1]
    assert any(ERASED in text and "Gauvain" in text for _, text in relay.carry())
    assert not stored(relay)
