"""Themes of our own making, which no selector knows."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from parsers.pages.engines import other_engine, saved_pages
from parsers.pages.markup import parse
from parsers.pages.model import STOCK, KnownPost, PageNotUnderstood
from parsers.pages.outline import outline
from parsers.pages.phpbb3.selectors import SIGNS
from parsers.pages.structure.reader import learn

NOW = datetime(2027, 3, 20, tzinfo=UTC)
PROFILE = "memberlist.php?mode=viewprofile&amp;u={member}"
LINK = '<a href="viewtopic.php?p={id}#p{id}">{subject}</a>'
JOINED = "<p>Inscrit le 5 janv. 2020, 08:00</p>"
THEMES = {
    "cards": (
        "phpbb3",
        f'<article id="p{{id}}"><header>{LINK}<p>{{date}}</p></header>'
        f'<aside class="user-card"><a href="{PROFILE}">{{name}}</a>{JOINED}'
        '<div class="text">FICHE</div></aside><div class="messageBody">{text}</div>'
        '<div class="user_sig">SIGNATURE</div>'
        '<p>Merci de <a href="memberlist.php?mode=viewprofile&amp;u=99">Pipeau</a></p></article>',
    ),
    "tables": (
        "phpbb3",
        '<table><tr><td><a name="p{id}"></a><b class="postauthor">{name}</b></td>'
        f"<td><div>{LINK}</div><div><b>Posté :</b> {{date}}</div></td></tr>"
        f'<tr><td>{JOINED}</td><td><div class="postbody">{{text}}</div>'
        f'<div class="postbody"><br>{"_" * 17}<br>SIGNATURE</div></td></tr>'
        f'<tr><td><a href="{PROFILE}"><img src="p.gif"></a></td></tr></table>',
    ),
    "rewritten addresses": (
        "phpbb3",
        '<div id="p{id}"><div class="postbody"><p>par <a href="/membre{member}/">{name}</a> '
        '» {date}</p><div class="content">{text}</div>'
        '<div id="sig{id}">SIGNATURE</div></div></div>',
    ),
    "forumactif": (
        "forumactif",
        '<section id="{id}"><div class="rpg-sheet"><a href="/u99">Pipeau</a>'
        '<div class="content">FICHE</div></div><h3><a href="/u{member}">{name}</a></h3>'
        '<quand>{date}</quand><div class="le_texte">{text}<div id="sig{id}">SIGNATURE</div></div>'
        "</section>",
    ),
    "a stock class on a box of the profile": (
        "forumactif",
        '<div class="post--{id}"><div id="profile{id}"><span class="post_pseudo">'
        '<a href="/u{member}">{name}</a><br>Écuyer</span><div class="content">FICHE</div></div>'
        '<time>{date}</time><div class="post_message">{text}</div></div>',
    ),
    "a date above and a text with no name": (
        "forumactif",
        '<p><a href="/t5-joute#{id}">#</a> {date}</p>'
        '<div id="p{id}"><a href="/u{member}">{name}</a>'
        '<div class="lice">{text}<div id="sig{id}">SIGNATURE</div></div></div>',
    ),
    "boxes that are numbered by rank": (
        "phpbb3",
        f'<div id="p{{id}}"><div id="profile{{member}}0"><a href="{PROFILE}">{{name}}</a></div>'
        f'<p>{LINK} {{date}}</p><div class="content">{{text}}</div></div>',
    ),
    "a whole post that is called like an addition": (
        "forumactif",
        '<div><div class="like_box"><a name="{id}"></a><a href="/u{member}">{name}</a>'
        '<p>{date}</p><div class="post_message">{text}</div></div></div>',
    ),
    "mybb": (
        "mybb",
        '<li><a name="pid{id}"></a><h4><a href="member.php?action=profile&amp;uid={member}">'
        '{name}</a></h4><small>{date}</small><div id="pid_{id}">{text}</div>'
        '<div class="scaled signature">SIGNATURE</div></li>',
    ),
}
UNNAMED = (
    f'<div id="p{{id}}"><div><a href="{PROFILE}">{{name}}</a></div><div>{{date}}</div>'
    "<div>FICHE</div><div>{text}</div><div>SIGNATURE</div></div>"
)
POSTS = (
    {"id": 5, "member": 7, "name": "Aliénor", "date": "mar. 2 mars 2027, 21:05", "text": "Oyez"},
    {"id": 8, "member": 9, "name": "3 mars 10:00", "date": "3 mars 2027, 09:30", "text": "Holà"},
)
READ = [(5, 7, "Aliénor", "03-02 21:05", "Oyez"), (8, 9, "3 mars 10:00", "03-03 09:30", "Holà")]


def page(theme, *changes, posts=POSTS):
    changes = [*changes, *[{}] * len(posts)]
    pairs = zip(posts, changes, strict=False)
    shown = "".join(theme.format(**{"subject": "Joute"} | post | change) for post, change in pairs)
    return (
        f'<html lang="fr"><meta charset="utf-8"><body><main>{shown}</main></body></html>'.encode()
    )


def read(html, engine="phpbb3", theme=STOCK):
    posts = saved_pages(engine).read_topic(html, theme, NOW)
    return [(p.id, p.author_id, p.author, f"{p.time:%m-%d %H:%M}", p.text) for p in posts]


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("name", THEMES)
def test_a_theme_is_read_with_no_signature_sheet_or_date_of_joining(name, count):
    engine, theme = THEMES[name]
    assert read(page(theme, posts=POSTS[:count]), engine) == READ[:count]


@pytest.mark.parametrize("name", THEMES)
def test_what_a_member_writes_gives_no_author_or_date(name):
    engine, theme = THEMES[name]
    links = f'<a href="{PROFILE.format(member=99)}">Pipeau</a><a href="/u99">Pipeau</a>'
    text = f"<blockquote>{links} 1 mars 2027, 08:00</blockquote>Oyez"
    assert read(page(theme, {"text": text}), engine) == READ


def test_a_themes_own_box_for_quotes_is_left_out():
    text = '<div class="quote_box">J’abandonne.</div>Oyez'
    assert read(page(THEMES["cards"][1], {"text": text})) == READ


def test_a_name_that_is_no_link_takes_the_id_of_the_icon_beside_it():
    theme = (
        '<div id="p{id}"><i>{date}</i><div class="author-details"><b>{name}</b>'
        '<a href="/u{member}"><img src="p.png"></a></div><div class="entry">{text}</div></div>'
    )
    assert read(page(theme, posts=POSTS[:1]), "forumactif") == READ[:1]


def test_a_guest_is_not_given_the_id_of_a_member_who_thanks_him():
    theme = THEMES["cards"][1]
    html = page(theme).replace(
        f'<a href="{PROFILE.format(member=7)}">Aliénor</a>'.encode(),
        b'<span class="username">Anonyme</span>',
    )
    assert read(html)[0][:3] == (5, None, "Anonyme")


@pytest.mark.parametrize(
    "html",
    [
        page(UNNAMED),
        page(THEMES["cards"][1], {"date": "il y a deux heures"}),
        page(THEMES["cards"][1]).replace(b'id="p8"', b""),
        page(THEMES["cards"][1].replace("<header>", '<div class="text">?</div><header>')),
        page(THEMES["cards"][1], {"date": "02/03/2027 21:05"}, {"date": "03/03/2027 09:30"}),
    ],
    ids=["no part is named", "no date", "a lost anchor", "two texts", "day or month"],
)
def test_a_doubt_is_an_error(html):
    with pytest.raises(PageNotUnderstood, match="doctor --post"):
        read(html)


def test_another_date_on_the_page_tells_the_day_from_the_month():
    html = page(THEMES["cards"][1], {"date": "02/03/2027 21:05"}, {"date": "13/03/2027 09:30"})
    assert [post[3] for post in read(html)] == ["03-02 21:05", "03-13 09:30"]


@pytest.mark.parametrize(
    "theme",
    [
        UNNAMED,
        f"<section><div>{UNNAMED}</div></section>",
        f'<table><tr><td><a name="p{{id}}"></a><a href="{PROFILE}">{{name}}</a></td></tr>'
        "<tr><td>{date}</td></tr><tr><td>FICHE</td><td>{text}</td></tr></table>",
    ],
    ids=["boxes", "wrapped", "tables"],
)
def test_a_known_post_teaches_a_theme_and_its_dates(theme):
    known = KnownPost("Héraut", datetime(2027, 3, 2, 21, 5, 40, tzinfo=UTC), "Essai", "Fin.")
    own = {"name": "Héraut", "date": "02/03/27 21:05", "text": "<b>Essai</b> de plume<br>Fin."}
    layout = learn(parse(page(theme, own, posts=POSTS[:1])), SIGNS, known, STOCK, NOW)
    html = page(theme, {"date": "02/03/27 21:05"}, {"date": "03/03/27 09:30"})
    assert read(html, theme=replace(STOCK, layout=layout)) == READ


@pytest.mark.parametrize(
    ("head", "name"),
    [
        ('<html id="XF">', "XenForo"),
        ('<meta name="generator" content="Discourse 3.1">', "Discourse"),
        ('<body class="ipsApp">', "Invision"),
        ('<script>var smf_scripturl = "x";</script>', "SMF"),
        ('<meta name="generator" content="vBulletin 4">', "vBulletin"),
    ],
)
def test_another_engine_is_named_but_not_for_a_members_words(head, name):
    assert name in other_engine(head.encode()).english
    assert "relay" in other_engine(head.encode()).english
    assert other_engine(head.replace("<", "&lt;").encode()) is None


def test_an_outline_keeps_the_structure_and_nothing_else():
    form = '<form action="ucp.php?mode=login&amp;sid=secret"><input name="key" value="secret">'
    html = page(THEMES["cards"][1], {"text": f"secret {form}<textarea>secret</textarea></form>"})
    shown = outline(html)
    assert '<article id="p5">' in shown
    assert "/ucp.php?mode=login" in shown
    assert "secret" not in shown
    assert "Aliénor" not in shown


def test_a_theme_that_imitates_another_engine_is_not_named_after_it():
    assert other_engine(b'<body class="ipsApp"><div class="post post--5">') is None
