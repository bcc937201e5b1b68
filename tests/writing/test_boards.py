"""Boards as text and as pictures."""

import subprocess
import sys
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from service.rules.core.boards import Board, Key, Token
from service.writing.html import as_html
from service.writing.picture import REGULAR, SYMBOLS, counter, font, length, png_of, wrapped
from service.writing.renderer import Renderer, Setting
from service.writing.terminal import plain
from service.writing.text_board import text_board
from tests.writing.boards import chess, island, numbered

URL = "https://forum.test/"


def posted(board):
    renderer = Renderer(Setting("phpbb3", URL, "Europe/Paris"), "common")
    return renderer.render("topic#board", {"board": board.model_dump(mode="json")})


def picture(board):
    return Image.open(BytesIO(png_of(board))).convert("L")


@pytest.mark.parametrize("board", [chess(), numbered(), island()])
def test_the_text_fits_a_phone_and_stays_aligned_wherever_it_is_shown(board):
    text = text_board(board.model_dump())
    assert text.isascii()
    assert all(len(line) <= 50 and line == line.strip() for line in text.splitlines())
    assert plain(posted(board)).startswith(text)
    assert f"<pre>{text}</pre>" in as_html(posted(board), URL)


@pytest.mark.parametrize("texts", [("Al", "Ga"), ("01", "02")])
def test_a_token_stands_under_its_column_and_apart_from_its_neighbour(texts):
    tokens = [Token(cell=(18 + n, 11), text=text, side=n) for n, text in enumerate(texts)]
    lines = text_board(island().model_dump() | {"tokens": tokens}).splitlines()
    assert [lines[12].rindex(text) for text in texts] == [lines[0].index(name) for name in "ST"]
    assert lines[12].endswith(" ".join(texts))


def test_the_numbers_that_tokens_hide_are_in_the_legend_and_no_sign_is_unexplained():
    cells = {(2, 1): "A", (0, 0): "A", (1, 1): "B"}
    tokens = [Token(cell=cell, text=text, side=0) for cell, text in cells.items()]
    legend = [Key(text="A", label="Aliénor", side=0)]
    board = Board(width=3, height=2, tokens=tokens, blocked=[(2, 0)], legend=legend)
    assert plain(posted(board)).replace("\u00a0", " ").splitlines() == [
        "A 2 #",
        "4 B A",
        "A : Aliénor, cases 1 et 6",
        "# : case retirée",
        "B : case 5",
    ]


def test_the_largest_picture_suits_a_default_phpbb():
    assert len(png_of(island())) < 256 * 1024


@pytest.mark.parametrize("part", ["moves", "losses", "tokens", "columns"])
def test_each_part_shows_on_the_cells_without_colour(part):
    cells = (0, 0, 600, 600)
    whole, less = picture(chess()), picture(chess().model_copy(update={part: ()}))
    assert ImageChops.difference(whole.crop(cells), less.crop(cells)).getextrema()[1] > 80


def test_ten_sides_differ_by_shape_or_lightness_alone():
    counters = [counter("", side, 32).convert("LA") for side in range(10)]
    for one, other in combinations(counters, 2):
        lightness = abs(one.getpixel((16, 16))[0] - other.getpixel((16, 16))[0])
        outline = ImageChops.difference(one.getchannel("A"), other.getchannel("A"))
        assert lightness > 90 or sum(outline.histogram()[128:]) > 40


@pytest.mark.parametrize(("face", "text"), [(REGULAR, "éÉçœŒ’…"), (SYMBOLS, "♔♕♖♗♘♙♚♛♜♝♞♟")])
def test_the_fonts_have_french_and_chess(face, text):
    assert len({bytes(font(face, 20).getmask(c)) for c in text + "龍"}) == len(text) + 1


@pytest.mark.parametrize("name", ["", "W" * 60_000, "🐉龍\0\u202e\n𝓛 " * 99], ids=len)
def test_any_name_is_drawn_within_bounds(name):
    board = Board(width=2, height=2, legend=[Key(text="A", label=name, side=0)])
    assert picture(board).height < 300
    face = font(REGULAR, 15)
    assert all(length(line, face) <= 100 for line in wrapped(name[:300], face, 100))


def test_the_worker_does_not_load_pillow():
    modules = "sys, service.worker.herald, service.worker.send.sending"
    code = f"import {modules}; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
