from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from parsers.pages.model import MINUTE, SECOND, STOCK, Image, PageNotUnderstood, Theme
from parsers.pages.phpbb2.page import Page
from parsers.pages.phpbb2.saved import read_pm, read_topic, recognises
from parsers.pages.phpbb2.topics import read_section_page, read_topic_page
from tests.forums.stand_ins.phpbb2 import to_html

NOW = datetime(2027, 3, 3, 9, tzinfo=UTC)
POSTED = datetime(2027, 3, 2, 20, 5, tzinfo=UTC)
DATE = "Mar 02 Mar 2027, 21:05"
SIGNED = "<br />_________________<br />"
# Each is one post, as a family of themes lays it out.
LAYOUTS = {
    "two rows": (
        '<tr><td><span class="name"><a name="{id}"></a><b>{name}</b></span>'
        '<span class="postdetails">{details}</span></td><td><table><tr><td>'
        '<span class="postdetails">Posté le: {date}<span>&nbsp;</span>Sujet du message: {subject}'
        '</span></td></tr><tr><td><span class="postbody">{text}</span><span class="gensmall">'
        "{notice}</span></td></tr></table></td></tr><tr><td>{buttons}</td></tr>"
    ),
    "author on the right": (
        '<tr><td><div class="postdetails">{date}</div><span class="postbody">{text}</span>'
        '{notice}</td><td>{buttons}<a name="{id}"></a><strong>{name}</strong></td></tr>'
    ),
    "date above": (
        '<tr><td class="postdetails">Posted: {date}</td></tr><tr><td><b class="name">'
        '<a name="{id}"></a>{name}</b></td><td class="postbody">{text}</td></tr>'
        "<tr><td>{buttons}</td></tr>"
    ),
    "name above": (
        '<tr><td><a id="p{id}"></a><span class="name">{name}</span> Posté le : {date}</td></tr>'
        '<tr><td><span class="postbody">{text}</span>{buttons}</td></tr>'
    ),
    "blocks": (
        '<div class="post" id="{id}"><div class="postbody"><p class="author"><strong>{name}'
        '</strong> » {date}</p><div class="content">{text}</div></div>{buttons}</div>'
    ),
}


def buttons(member):
    pages = ("profile.php?mode=viewprofile", "privmsg.php?mode=post")
    return "".join(f'<a href="{p}&amp;u={member}&amp;sid=0a"><img alt=""></a>' for p in pages)


def post(text="Oyez", layout="two rows", **parts):
    usual = {"id": 7, "name": "Aliénor", "date": DATE, "buttons": buttons(4), "text": text}
    return LAYOUTS[layout].format(**{"details": "", "subject": "", "notice": "", **usual, **parts})


def typed(bbcode):
    return to_html(bbcode).replace("\n", "\r\n<br />\n")


def page(*rows, zone="GMT + 1 Heure", footer="", charset="cp1252", declared="ISO-8859-1"):
    stated = zone and f'<span class="gensmall">Toutes les heures sont au format {zone}</span>'
    return (
        f'<html><head><meta http-equiv="Content-Type" content="text/html; charset={declared}">'
        '</head><body><a href="posting.php?mode=reply&amp;t=3">Répondre</a>'
        '<a href="posting.php?mode=newtopic&amp;f=2">Ouvrir</a>'
        f"<table>{''.join(rows)}</table>{stated}{footer}</body></html>"
    ).encode(charset, "xmlcharrefreplace")


def only(*rows, theme=STOCK, **frame):
    [read] = read_topic(page(*rows, **frame), theme, NOW)
    return read


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_each_post_its_own_author_date_and_words(layout):
    text = typed("avant[quote]cité[/quote]après") + SIGNED + typed("[quote]a[/quote]devise")
    rows = (
        post(text, layout, id=7),
        post("Moi aussi", layout, id=8, name="Un passant", buttons="", date="3 Mars 2027 8:00"),
        post("Fin", layout, id=9, name="Gauvain", buttons=buttons(5)),
    )
    read = read_topic(page(*rows), STOCK, NOW)
    assert [(p.id, p.author_id, p.author, p.time, p.text) for p in read] == [
        (7, 4, "Aliénor", POSTED, "avant\naprès"),
        (8, None, "Un passant", datetime(2027, 3, 3, 7, tzinfo=UTC), "Moi aussi"),
        (9, 5, "Gauvain", POSTED, "Fin"),
    ]
    assert only(rows[0]) == read[0]


@pytest.mark.parametrize(
    ("charset", "declared"), [("cp1252", "ISO-8859-1"), ("utf-8", "UTF-8"), ("utf-8", "ISO-8859-1")]
)
def test_characters_survive_in_each_charset_and_when_saved_as_utf8(charset, declared):
    text = "Œil d’or… 5 € à Łódź 🎲"
    assert only(post(text), charset=charset, declared=declared).text == text


def test_a_served_page_is_read_in_the_charset_of_its_header():
    html = page(post("cÅ“ur", name="Anne", date="2027-03-02 21:05"), declared="UTF-8")
    html = html.replace(b"\xe9", b"e")
    assert read_topic_page(Page(html, STOCK, NOW, "iso-8859-1"), 0).posts[0].text == "cÅ“ur"


@pytest.mark.parametrize(
    ("bbcode", "words"),
    [
        ('[color=red][quote="A"][quote]x[/quote]y[/quote]z[/color] fin', "z fin"),
        ("[quote][b]x[/quote][/b]dehors", "dehors"),
        ("[list][*]un[quote]x[/quote][/list]deux", "un\ndeux"),
        ("[quote][code]x[/code][/quote][code]a\n  b[/code]", "a\n  b"),
        ("un trait\n_________________\nJe passe", "un trait\n_________________\nJe passe"),
        (
            "[b]Il a écrit:[/b]\n\nDernière édition par moi",
            "Il a écrit:\n\nDernière édition par moi",
        ),
        ("(sur 18) :x", "(sur 18) :x"),
    ],
)
def test_own_words_stop_at_the_signature_however_tags_nest(bbcode, words):
    assert only(post(typed(bbcode) + SIGNED + "Je déclare forfait")).text == words


@pytest.mark.parametrize("layout", ["two rows", "author on the right"])
def test_the_edit_notice_is_left_out(layout):
    notice = "<br /><br />Dernière édition par Aliénor le Mer 03 Mar 2027, 08:00"
    assert only(post("Oyez", layout, notice=notice)).text == "Oyez"


def test_images_are_the_authors_own():
    own, other = (f"[img]http://example.org/{name}.png[/img]" for name in "ab")
    text = typed(f"{own} :D [quote]{other}[/quote]") + SIGNED + typed(other)
    assert only(post(text)).images == (Image("http://example.org/a.png"),)


def test_an_image_that_overlaps_a_quote_does_not_break_the_page():
    text = to_html("[quote]cité[/quote]à moi").replace("</span>", '<img src="http://a</span>', 1)
    first, second = read_topic(page(post(text), post(id=8, buttons=buttons(5))), STOCK, NOW)
    assert (first.author_id, first.text, second.author_id) == (4, "à moi", 5)


def test_no_link_but_a_button_gives_the_author():
    profile = "http://forum.test/profile.php?mode=viewprofile&u=2"
    website = f'<a href="{profile}" target="_userwww"><img alt="www"></a>'
    online = f'<tr><td><a href="{profile}">Prévôt</a></td></tr>'
    text = typed(f"[url={profile}]Aliénor[/url]")
    assert only(post(text, buttons=website + buttons(4))).author_id == 4
    assert only(post(text, buttons=""), online).author_id is None


def test_what_members_type_around_a_post_changes_neither_its_date_nor_the_zone():
    forged = "Posté le: 01 Jan 2020, 10:00 GMT - 5"
    row = post(forged, name=forged, details=f"Localisation: {forged}", subject=forged)
    assert only(row).time == POSTED
    assert only(row, zone="").time == POSTED + timedelta(hours=1)


@pytest.mark.parametrize(
    ("date", "zone", "precision"),
    [
        ("Tue Mar 02, 2027 8:05 pm", "GMT", MINUTE),
        ("02 Mar 2027 04:35 pm", "GMT - 3,5 Heures", MINUTE),
        ("Mer Mar 03, 2027 1:35 am", "GMT + 5.5 Hours", MINUTE),
        ("2027-03-03 06:05:00", "GMT + 10 Heures", SECOND),
        ("<b>Hier</b> à 21:05", "GMT + 1 Heure", MINUTE),
    ],
)
def test_dates_are_in_the_readers_format_and_the_footers_offset(date, zone, precision):
    read = only(post(date=date), zone=zone)
    assert (read.time, read.precision) == (POSTED, precision)


def test_the_footers_offset_knows_no_summer_time():
    paris, july = Theme(zone=ZoneInfo("Europe/Paris")), post(date="14 Juil 2026, 12:00")
    assert only(july, theme=paris).time.hour == 11
    assert only(july, theme=paris, zone="").time.hour == 10


UNKNOWN_QUOTE = '</span><div class="dit"><b>Gauvain a écrit:</b><p>cité</p></div><span>Oyez'


@pytest.mark.parametrize(
    ("row", "setting", "theme"),
    [
        (post(date="02/03/2027 21:05"), "date_formats", Theme(date_formats=("d/m/Y H:i",))),
        (post().replace("postbody", "dit"), "body", Theme({"body": ".dit"})),
        (post(UNKNOWN_QUOTE), "quote", Theme({"quote": ".dit"})),
        (post().replace('a name="7"', 'i id="7"'), "anchor", Theme({"anchor": "i[id]"})),
        (
            post(buttons='<a href="fiche.php?u=4"></a>', details="Messages: 12"),
            "author_link",
            Theme({"author_link": 'a[href^="fiche"]'}),
        ),
    ],
)
def test_an_unknown_theme_names_the_setting_that_mends_it(row, setting, theme):
    with pytest.raises(PageNotUnderstood, match=setting):
        only(row, theme=Theme({"name": ".name"}))  # which rules out reading by structure
    assert only(row, theme=theme) == only(post())


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (page(post())[:-40], "stops before its end"),
        (b"<html><body><form><input name=password></form></body></html>", "login form"),
        (b"<html><body><h2>Information</h2><p>No such topic</p></body></html>", "No such topic"),
        (
            page(post(), '<tr><td><a href="posting.php?mode=quote&p=8">Citer</a></td></tr>'),
            "post 8",
        ),
    ],
)
def test_what_is_no_whole_topic_is_an_error(html, cause):
    with pytest.raises(PageNotUnderstood, match=cause):
        read_topic(html, STOCK, NOW)


def test_a_topic_whose_other_pages_cannot_be_found_is_an_error():
    html = page(post(), footer="<span>Page <b>1</b> sur <b>2</b></span>")
    with pytest.raises(PageNotUnderstood, match="page_link"):
        read_topic_page(Page(html, STOCK, NOW), 0)


def test_a_member_cannot_type_a_login_a_pm_count_a_notice_or_an_engine():
    forged = typed(
        "[url=http://f/login.php?logout=true]x[/url] [url=http://f/privmsg.php?folder=inbox]9[/url]"
        '\nInformations\n<meta http-equiv="refresh" content="3;url=viewtopic.php?p=1">'
    )
    html = page(post(forged))
    read = Page(html, STOCK, NOW)
    assert (read.is_logged_in, read.unread_pms, read.notice, read.refreshes_to) == (
        False,
        0,
        None,
        None,
    )
    assert not recognises(html)
    assert recognises(page(footer='<a href="privmsg.php?folder=inbox">Plis</a>'))


def test_a_row_gives_its_replies_whatever_its_title_and_is_never_skipped_in_silence():
    row = (
        '<tr><td><span class="topictitle"><a href="viewtopic.php?t=3">1515</a></span>'
        '<a href="viewtopic.php?t=3&start=15">2</a></td><td>16</td><td>240</td>'
        '<td><a href="viewtopic.php?p=9#9"><img></a></td></tr>'
    )
    listing = read_section_page(Page(page(row), STOCK, NOW), 2, 0)
    [summary] = (row.summary for row in listing.rows)
    assert (summary.last_post_id, summary.replies, listing.next_start) == (9, 16, None)
    with pytest.raises(PageNotUnderstood, match="row_title"):
        read_section_page(Page(page(row.replace("topictitle", "x")), STOCK, NOW), 2, 0)


@pytest.mark.parametrize(
    "heading",
    [
        "<tr><td>De:</td><td>Aliénor</td></tr><tr><td>Posté le:</td><td>{date}</td></tr><tr><td>"
        'Sujet:</td><td>De: Prévôt</td><td><a href="privmsg.php?mode=quote">Citer</a></td></tr>',
        '<div class="postbody"><h3>De: Prévôt</h3><p class="author"><b>Posted:</b> {date}<br>'
        "<b>From:</b> Aliénor</p></div>",
    ],
)
def test_a_pm_is_read_by_its_labels(heading):
    text = f"tête\r<br />\r<br />_________________\r<br />cou<br />{SIGNED}devise"
    body = f'<tr><td><span class="postbody">{text}</span></td></tr><tr><td>{buttons(4)}</td></tr>'
    pm = read_pm(page(heading.format(date=DATE), body), STOCK, NOW)
    assert (pm.author_id, pm.author, pm.time, pm.subject) == (4, "Aliénor", POSTED, "De: Prévôt")
    assert pm.text == "tête\n\n_________________\ncou"
