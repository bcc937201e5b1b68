"""Pictures for the simulated artisans, whose examples give only made-up addresses."""

import re
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw

_MADE_UP = re.compile(r"\n?\[img\]https://images\.example/([^\[]+)\[/img\]")
_COLOURS = ("#8c1d2b", "#274b8f", "#2f6b45", "#6b3a78", "#b5651d")
_WALL, _WOOD, _LINEN, _GOLD = "#e9dcc0", "#6b4a2b", "#fbf6e9", "#d9b45b"
_SIZE = (640, 400)


def illustrated(text: str) -> tuple[str, list[tuple[str, bytes]]]:
    """The text without those addresses, and a file to attach for each."""
    names = _MADE_UP.findall(text)
    files = [(f"image-{n + 1}.png", _drawn(name, is_stall=n == 0)) for n, name in enumerate(names)]
    return _MADE_UP.sub("", text), files


def _drawn(name: str, *, is_stall: bool) -> bytes:
    picture, pick, file = Image.new("RGB", _SIZE, _WALL), Random(name), BytesIO()
    pen = ImageDraw.Draw(picture)
    if is_stall:
        _stall(pen, pick)
    else:
        pen.rectangle((0, 350, *_SIZE), _WOOD)
        _jar(pen, pick, centre=320, foot=350, height=290)
    picture.save(file, "PNG")
    return file.getvalue()


def _stall(pen: ImageDraw.ImageDraw, pick: Random) -> None:
    colour = pick.choice(_COLOURS)
    for post in (70, 555):
        pen.rectangle((post, 80, post + 15, 400), _WOOD)
    pen.rectangle((55, 300, 585, 400), _WOOD)
    for stripe, left in enumerate(range(40, 600, 70)):
        cloth = _LINEN if stripe % 2 else colour
        pen.rectangle((left, 30, left + 70, 100), cloth)
        pen.ellipse((left, 70, left + 70, 130), cloth)
    for centre in range(150, 550, 113):
        _jar(pen, pick, centre, foot=300, height=pick.randint(80, 130))


def _jar(pen: ImageDraw.ImageDraw, pick: Random, centre: int, foot: int, height: int) -> None:
    colour, half, top = pick.choice(_COLOURS), height * pick.uniform(0.25, 0.4), foot - height
    belly = top + height * 0.6
    pen.rectangle((centre - half / 2, top, centre + half / 2, foot), colour)
    pen.ellipse((centre - half, top + height * 0.2, centre + half, foot), colour)
    pen.rectangle((centre - half, belly - height / 30, centre + half, belly + height / 30), _GOLD)
    pen.rectangle((centre - half * 0.6, top, centre + half * 0.6, top + height / 20), _GOLD)
