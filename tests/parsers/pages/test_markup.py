from dataclasses import astuple

import pytest

from parsers.pages.markup import Chaff, number_in, parse, select, sentence
from parsers.pages.page import read_form
from parsers.pages.phpbb3.selectors import PROSILVER

PAGE = parse(
    """<html><head><meta charset=utf-8><link rel=canonical href=x></head><body>
    <div id=message class="panel error"><p class=error>Trop\n  vite\u202e !</p></div>
    <div class=post><h2><a href="viewtopic.php?a=1,b" rel=next>x</a></h2></div>
    <form id=postform action="posting.php">
      <input type=hidden name=redirect value=a><input type=hidden name=redirect value=b>
      <input name=subject value="A &amp; B"><input name=old value=x disabled>
      <input type=checkbox name=sig checked><input type=checkbox name="marked_msg_id[]" value=1>
      <input type=radio name=icon value=0 checked><input type=radio name=icon value=1>
      <select name=sort><option value=a>A<option value=d selected>D</select>
      <textarea name=message>[b]&lt;</textarea><input type=file name=upload>
      <input type=submit name=preview value=Voir><button name=post value=Envoyer>x</button>
    </form></body></html>""".encode()
)


@pytest.mark.parametrize(
    "css",
    [
        *astuple(PROSILVER),
        *("[rel]", "form [name]", "form > *", "DIV", "p:first-child", "div:is(.post, .panel)"),
        *(
            'input[name^="marked_msg_id["]',
            'a[href$="1,b"]',
            'input[name="marked_msg_id[]"]',
            ".panel.error",
            *("body .post h2 a[rel=next]", "h2 .post a", 'a[href*="viewtopic.php"]', "div div a"),
            "div + div, #none",
        ),
    ],
)
def test_select_agrees_with_the_css_engine(css):
    assert [id(tag) for tag in select(PAGE, css)] == [id(tag) for tag in PAGE.select(css)]


def test_a_form_goes_back_as_from_a_browser_with_one_button():
    assert read_form(PAGE.form).submission("post", {"message": "Oyez", "sig": None}) == {
        "redirect": "b",
        "subject": "A & B",
        "icon": "0",
        "sort": "d",
        "message": "Oyez",
        "post": "Envoyer",
    }


def test_a_sentence_is_one_printable_line():
    assert sentence(PAGE.p) == "Trop vite !"


@pytest.mark.parametrize(
    ("url", "number"), [("x?start=5&t=7#p3", 7), ("x?st=5", None), ("x?t=7a", None), ("", None)]
)
def test_number_in(url, number):
    assert number_in(url, "t") == number


def test_chaff_and_indentation_are_left_out_but_not_from_a_members_text():
    menu, text = "<ul class='x menu'><li>a<br><li><b>b</b></ul>", "<b>c</b>\n<i>d</i>"
    html = f"<body>{menu}\n\t<div class=text>{menu}{text}</div>\n\t<p>e</p>{menu}</body>".encode()
    pruned = parse(html, Chaff(frozenset({"menu"}), spared="text"))
    assert [str(child) for child in pruned.body.children] == [str(parse(html).div), "<p>e</p>"]
