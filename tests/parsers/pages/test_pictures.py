import pytest

from parsers.pages.body import own_images
from parsers.pages.markup import parse
from parsers.pages.model import Image

A, B, SMALL = (f"https://i.test/{name}" for name in ("a.png", "b.JPG?v=2", "a_th.png"))
BARE, PAGE = "http://i.test/7", "https://i.test/voir/7"
SMILEY = '<img class="smilies" src="https://f.test/smile.gif" alt=":)">'


def img(address):
    return f'<img src="{address}">'


def link(address, content):
    return f'<a href="{address}">{content}</a>'


def images(html):
    return own_images(parse(f"<html><meta charset=utf-8><body>{html}</body></html>".encode()).body)


@pytest.mark.parametrize(
    ("html", "addresses"),
    [
        (f"{link(B, 'voir')}<ul><li><b>{img(BARE)}</b></li></ul>{img(A)}", [B, BARE, A]),
        (img(A) + img(B) + link(A, A) + link(A, img(SMALL)), [A, B]),
        (link(PAGE, PAGE) + link(PAGE, "a.png") + f"<code>{A}</code>", []),
        (SMILEY + '<img class="emoji" src="https://cdn.test/1f409.svg">', []),
        (link(A, SMILEY) + link(B, " "), [A]),
        (f"<blockquote>{img(A)}{link(B, 'b')}</blockquote>{img(BARE)}", [BARE]),
        (f'<s>{img(A)}</s><i style="text-decoration: line-through">{link(B, B)}</i>', []),
        (link(A, f"<del>{img(SMALL)}</del>"), []),
        (img("./a.png") + img("data:image/png;base64,AA") + img("http://[") + "<img>", []),
        (link("javascript:a.png", "a") + link("ftp://i.test/a.png", "a") + "<a>a</a>", []),
        # A thumbnail gives way only to a file of its own host.
        (link(A, f"<b>{img(SMALL)}</b> agrandir"), [A]),
        (link(PAGE, img(SMALL)), [SMALL]),
        (link("https://i.test/viewer.php?id=a.png", img(SMALL)), [SMALL]),
        (link("https://wiki.test/File:a.png", img(SMALL)), [SMALL]),
        (link("javascript://i.test/a.png", img(SMALL)), [SMALL]),
        (link(A, img(SMALL) + img(B)), [SMALL, B]),
        # As shown to an account that hides images.
        (link(A, SMALL), [A]),
        (link(PAGE, SMALL), [SMALL]),
        (
            link("https://i.test/v?f=%C3%A9.png", "https://i.test/v?f=é.png"),
            ["https://i.test/v?f=%C3%A9.png"],
        ),
        (link(PAGE, "https://i.test/un/long ... in/a.png"), []),
    ],
)
def test_own_images(html, addresses):
    assert images(html) == [Image(address) for address in addresses]


def test_no_depth_of_nesting_hides_an_image():
    assert images("<b>" * 3000 + img(A)) == [Image(A)]
