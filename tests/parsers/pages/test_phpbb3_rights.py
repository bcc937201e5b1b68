import pytest

from parsers.pages.phpbb3 import account
from parsers.pages.phpbb3.page import Page


def page(html):
    return Page(f'<html><meta charset="utf-8"><body>{html}</body></html>'.encode())


@pytest.mark.parametrize(
    ("words", "opens_topics", "stated"),
    [
        (("oui", "Oui", "non"), True, (True, False)),
        (("keine", "keine", "nicht"), False, (False, None)),
        ((), True, (None, None)),
    ],
)
def test_rights_are_told_by_likeness_to_a_known_one(words, opens_topics, stated):
    lines = "".join(f"<strong>{word}</strong><br>" for word in words)
    shown = page(f'<div class="permissions">{lines}</div>')
    assert account.read_stated_rights(shown, opens_topics) == stated


@pytest.mark.parametrize(
    ("status", "used", "size"),
    [
        ("20\u00a0% : 10 sur 50", 10, 50),
        ("20 / 10 (%50)", 10, 20),
        ("50 of 50, 100%", 50, 50),
        ("3 sur 50, 6 %", 4, None),
        ("", 0, None),
    ],
)
def test_a_folders_size_is_found_in_any_word_order(status, used, size):
    shown = page(f'<form id="viewfolder"><div class="inner"><p>{status}</p></div></form>')
    assert account.read_folder_size(shown, used) == size


@pytest.mark.parametrize(
    ("built_in", "link", "is_new"),
    [(1, "", False), (2, "", True), (2, "mcp.php", None), (0, "", None)],
)
def test_a_second_built_in_group_is_the_newcomers_unless_it_is_the_staffs(built_in, link, is_new):
    groups = '<input name="selected" disabled>' * built_in + '<input name="selected">'
    shown, index = page(f'<form id="ucp">{groups}</form>'), page(f'<a href="./{link}">.</a>')
    assert account.is_newly_registered(shown, index) is is_new


@pytest.mark.parametrize(
    ("fields", "diverts"),
    [
        ('<input name="full_action" value="1"><input name="full_action" value="3" checked>', False),
        ('<input name="full_action" value="1" checked>', True),
        ('<input type="submit" name="delete_rule[4]">', True),
        ("", False),
    ],
)
def test_options_that_divert_pms(fields, diverts):
    assert account.diverts_pms(page(fields)) is diverts


@pytest.mark.parametrize(("accept", "takes"), [(".gif,.png", True), (".zip", False), ("", True)])
def test_png_must_be_among_the_allowed_files(accept, takes):
    form = f'<form id="postform"><input name="fileupload" accept="{accept}"></form>'
    assert account.takes_png_files(page(form)) is takes
