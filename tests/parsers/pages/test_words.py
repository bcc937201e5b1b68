import pytest

from parsers.pages.body import marked_words, own_words
from parsers.pages.markup import parse

LONG = "https://example.org/les/chroniques/du/royaume/d-aquitaine/tome-2.html"


def words(html):
    return own_words(parse(f"<html><meta charset=utf-8><body>{html}</body></html>".encode()).body)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Jean<b>ne</b> <i>salue</i>", "Jeanne salue"),
        ("un<br>\ndeux<br>\n<br>\ntrois", "un\ndeux\n\ntrois"),
        ("avant<ul><li>un</li>\n<li>deux</li></ul>\naprès", "avant\nun\ndeux\naprès"),
        ("a<div>b</div>c<hr>d<table><tr><td>e</td><td>f</td></tr></table>", "a\nb\nc\nd\ne\nf"),
        ("<pre><code>a\n  b\tc</code></pre>", "a\n  b\tc"),
        ("cœur\u00a0:   à l’assaut", "cœur\u00a0:   à l’assaut"),
        ("je<blockquote>ne<blockquote>veux</blockquote>pas</blockquote>joue", "je\njoue"),
        ("<blockquote>tout est cité</blockquote>", ""),
        ("<s>tête</s><del>cou</del><strike>dos</strike>bras", "bras"),
        (
            '<span style="color:red; TEXT-DECORATION: underline line-through">tête</span>bras',
            "bras",
        ),
        ('<span class="bbcode-strike">tête</span>bras', "bras"),
        ('<span style="font-family: line-through">tête</span>', "tête"),
        ('1d<img class="smilies" alt="8)"> <img class="emoji" alt="🐉">', "1d8) 🐉"),
        ('mes armes <img class="postimage" alt="Image">', "mes armes"),
        ("[HRP]pardon[/HRP] [s]tête[/s] &lt;b&gt;", "[HRP]pardon[/HRP] [s]tête[/s] <b>"),
        ("[\u2060HRP]", "[HRP]"),
        ("a<!-- note --><script>x()</script><button>Révéler</button>b", "ab"),
        (f'<a href="{LONG}">{LONG[:39]} ... {LONG[-10:]}</a>', LONG),
        (f'<a href="{LONG}">eh ... bien</a>', "eh ... bien"),
        (
            '<a href="//f.test/viewtopic.php?t=2">viewtopic.php?t=2</a>',
            "//f.test/viewtopic.php?t=2",
        ),
    ],
)
def test_own_words(html, text):
    assert words(html) == text


def test_no_depth_of_nesting_lets_a_quote_out_or_loses_what_follows():
    deep = "<blockquote><div>cité" * 1500 + "</div></blockquote>cité" * 1499
    assert words(f"{deep}</div></blockquote>{'<b>' * 1500}à moi") == "à moi"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Bonsoir<blockquote>Que de monde, dès 9 heures, dans cette lice !</blockquote>", ""),
        (
            "Me voici<blockquote><cite>Ma fiche a écrit :</cite>Force 8<br>Cha 6</blockquote>",
            'Me voici\n[quote="Ma fiche"]Force 8\nCha 6[/quote]',
        ),
        ("a<pre>je [/code]passe</pre>b", "a\n[code]je (/code]passe[/code]\nb"),
        ("<blockquote>Vraiment ?<blockquote>Force 8</blockquote></blockquote>oui", "oui"),
    ],
)
def test_code_and_quoted_sheets_are_marked(html, text):
    page = parse(f"<html><meta charset=utf-8><body>{html}</body></html>".encode())
    assert marked_words(page.body) == text
