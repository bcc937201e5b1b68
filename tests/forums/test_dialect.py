import subprocess
import sys
from pathlib import Path

import pytest

from parsers.errors import Explained
from service.forums.addresses import is_on_host
from service.forums.engines import connect, dialect_of
from service.forums.interface import Account

DIALECT = dialect_of("phpbb3", "https://www.forum.test/jeu/")


@pytest.mark.parametrize("given", ["/jeu", "/jeu/", "/jeu/index.php", "/jeu/viewforum.php?f=2#x"])
def test_addresses_are_built_from_any_page_of_the_forum(given):
    dialect = dialect_of("phpbb3", "https://forum.test" + given)
    assert dialect.post_url(7) == "https://forum.test/jeu/viewtopic.php?p=7#p7"
    assert dialect.pm_url(3) == "https://forum.test/jeu/ucp.php?i=pm&mode=compose&u=3"


@pytest.mark.parametrize(
    ("url", "topic"),
    [
        ("https://www.forum.test/jeu/viewtopic.php?t=12", 12),
        (" http://FORUM.test/jeu/viewtopic.php?f=2&t=12&start=10#p99 ", 12),
        ("https://www.forum.test/jeu/viewtopic.php?p=12#p12", None),
        ("https://www.forum.test/jeu/viewtopic.php?t=douze", None),
        ("https://www.forum.test/autre/viewtopic.php?t=12", None),
        ("https://elsewhere.test/jeu/viewtopic.php?t=12", None),
        ("https://[", None),
    ],
)
def test_topic_in(url, topic):
    assert DIALECT.topic_in(url) == topic


@pytest.mark.parametrize(
    ("url", "own"),
    [
        ("http://forum.test:80/x", True),
        ("https://forum.test/x", True),
        ("http://forum.test:8080/x", False),
        ("http://forum.test@elsewhere.test/", False),
        ("ftp://forum.test/", False),
    ],
)
def test_the_forums_own_host(url, own):
    assert is_on_host(url, "http://forum.test/") is own


def test_an_unknown_engine_names_the_known_ones(clock):
    with pytest.raises(Explained, match="phpbb3"):
        dialect_of("vbulletin", "https://forum.test/")
    with pytest.raises(Explained, match="phpbb3"):
        connect("vbulletin", Account("https://forum.test/", "Héraut", "x"), clock)


def test_a_dialect_loads_neither_httpx_nor_bs4():
    script = (
        "import sys; from service.forums.engines import dialect_of;"
        "dialect_of('phpbb3', 'https://forum.test/'); print({'httpx', 'bs4'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", script], cwd=root).strip() == b"set()"
