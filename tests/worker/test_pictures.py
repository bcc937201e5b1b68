"""A board's picture is attached, else linked, else left out; its post goes out regardless."""

import re
from contextlib import closing

import httpx
import pytest

from service.rules.core.capabilities import OnABoard
from service.rules.core.open_record import OpenRecord
from service.store.database import Database
from service.store.tables import GameRow
from service.worker.documents import record_of
from service.worker.send import outbox
from service.writing.picture import png_of
from tests.console.visit import Visit
from tests.wording import words_of
from tests.worker.world import CONFIG, World, is_write
from tests.writing.boards import numbered

BOARD = numbered(4, 2)
PUBLIC = "https://heraut.test/"


@pytest.fixture(scope="module")
def opened_once(tmp_path_factory):
    with closing(Database(tmp_path_factory.mktemp("boards") / "heraut.db")) as db:
        world = World(db)
        world.open()
        yield world


@pytest.fixture
def table(opened_once, db, monkeypatch):
    """A game with a board, and a console with a public address."""
    monkeypatch.setattr(OnABoard, "board", lambda game: BOARD)
    world = opened_once.copy_to(db)
    (world.folder / "heraut.toml").write_text(f'{CONFIG}[console]\nurl = "{PUBLIC}"', "utf-8")
    return world


def show(world):
    """The posts that one tick makes of a board, and what the admin is told."""
    context, number = world.herald.context("comte"), world.row().id
    with world.db.writing() as tx:
        row = tx.get_one(GameRow, number)
        game = OpenRecord(record_of(row)).game
        game.show_board()
        outbox.put(tx, context, row, game.notices)
    before = len(world.board.posts(world.topic))
    alerts = world.tick()
    return world.board.posts(world.topic)[before:], alerts


def is_upload(request):
    return request.headers.get("Content-Type", "").startswith("multipart/")


def link_in(post):
    return re.search(rf"\[url=({PUBLIC}[^]]+)\]", post.text)[1]


def fetch(visit, address):
    return visit.client.get(address.removeprefix(PUBLIC[:-1]), base_url=PUBLIC)


def test_it_is_attached_and_then_neither_linked_nor_served(table):
    [post], alerts = show(table)
    [file] = post.attachments
    assert (file.content, PUBLIC in post.text, alerts) == (png_of(BOARD), False, [])
    assert fetch(Visit(table), f"/plateaux/{file.name[8:]}").status_code == 404


def test_without_the_right_it_is_linked_and_served_to_anyone_as_it_was(table, monkeypatch):
    table.board.allows_attachments = False
    [post], _ = show(table)
    assert not any(map(is_upload, table.wire.requests))
    monkeypatch.setattr(OnABoard, "board", lambda game: numbered(5, 2))
    stranger = Visit(table)
    assert fetch(stranger, link_in(post)).data == png_of(BOARD)
    assert fetch(stranger, "/plateaux/00000000.png").status_code == 404


def test_a_refused_file_is_left_out_and_not_offered_again_that_day(table):
    (table.folder / "heraut.toml").write_text(CONFIG, "utf-8")
    table.board.max_file_size = 100
    for _ in range(2):
        [post], alerts = show(table)
        assert (post.attachments, "plateaux/" in post.text, alerts) == ((), False, [])
    assert sum(map(is_upload, table.wire.requests)) == 1
    table.board.max_file_size = 100_000
    table.wait(days=1)
    assert show(table)[0][0].attachments


@pytest.mark.parametrize("status", [403, 500])
def test_a_failed_upload_does_not_hold_up_the_post(table, status):
    table.wire.meddle = lambda request, send: is_upload(request) and httpx.Response(status)
    [post], alerts = show(table)
    assert (post.attachments, link_in(post)[-4:], alerts) == ((), ".png", [])


def test_a_forum_that_asks_for_a_pause_gets_it_and_then_the_post_alone(table):
    pause = httpx.Response(429, headers={"Retry-After": "30"})
    table.wire.meddle = lambda request, send: is_upload(request) and pause
    assert show(table)[0] == []
    table.wait(minutes=5)
    table.tick()
    assert table.said(words_of("common/topic#board_link")) == 1


def test_a_picture_that_cannot_be_drawn_is_told_to_the_admin_alone(table, monkeypatch):
    monkeypatch.setattr("service.writing.picture.png_of", lambda board: 1 / 0)
    [post], [alert] = show(table)
    assert ("[code]" in post.text, "ZeroDivisionError" in alert) == (True, True)


def test_a_post_with_its_picture_is_recognised_when_the_answer_is_lost(table):
    def lose_answer(request, send):
        if is_write(request) and not is_upload(request):
            send(request)
            raise httpx.ReadTimeout("lost")

    table.wire.meddle = lose_answer
    [post], _ = show(table)
    table.wire.meddle = None
    table.settle()
    assert (len(post.attachments), table.said("case retirée")) == (1, 1)


def test_the_console_shows_the_board_to_its_arbiter_alone(table):
    prevot = Visit(table, "Prévôt")
    address = prevot.get(f"/parties/{table.ref}").soup.select_one("img.board")["src"]
    assert fetch(prevot, address).data == png_of(BOARD)
    assert fetch(Visit(table), address).status_code == 403
