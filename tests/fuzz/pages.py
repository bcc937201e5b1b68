"""Each engine's client and page readers, served their stand-in's pages with one of them spoilt."""

import re
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial

import httpx

from parsers.pages.engines import saved_pages
from parsers.pages.model import STOCK, PageNotUnderstood
from service.clock import SimulatedClock
from service.forums.engines import connect
from service.forums.errors import ForumError
from service.forums.interface import Account
from service.practice.forum.board import Board
from tests.forums.line import PASSWORD, URL
from tests.forums.site import stand_in
from tests.fuzz.patterns import patterns_in, sample, stalling
from tests.fuzz.texts import FIGURES, ODDITIES, Pump

NOW = datetime(2027, 3, 2, 20, 5, tzinfo=UTC)
# Where a member's own words go in a page.
MARK = "Montjoie"
_POST = (
    f'[quote="Héraut"]Oyez[/quote] [b]{MARK}[/b] :) [s]non[/s] [url=https://a.test/]là[/url]\n'
    "[img]https://a.test/a.png[/img] [code]x[/code] [list][*]un[/list]"
)
_MARKUP = (
    *('<span style="color:red"><img src="https://a.test/a.png">', '<div class="codebox"><p>a</p>'),
    *(
        "<b>a",
        "<div>",
        "</div>",
        "<blockquote>",
        "<blockquote><div><cite>a</cite>",
        "<br>a",
        "<hr>",
    ),
    *("<table><tr><td>", "</td></tr></table>", "<ul><li>", "<p>", "<!--", "<script>", "<form>"),
    *('<span style="text-decoration: a">', '<a href="a.php?t=1">a', '<img src="https://a.test/№">'),
    *('<a href="https://a.test/№.png">a</a>', '<a href="http://[">', "&#0;", "&#xD800;", "&amp;"),
    *('<meta charset="№">', '<input name="№">', "<b>a</b>", "_________________<br>"),
)
_PIECE = re.compile(r"<[^<>]*>|[^<>]+|.")
_VALUE = re.compile(r"\d+|(?<==\")[^\"]*|(?<=>)[^<>]*\w[^<>]*")


@dataclass(frozen=True)
class PageTrial:
    """As a `Trial`, but it spoils tags, attributes and numbers."""

    name: str
    read: object
    page: str
    patterns: list

    def short_text(self, pick):
        page = self.page
        for _ in range(pick.choice((1, 1, 3, 20))):
            found = list(pick.choice((_PIECE, _VALUE, _VALUE)).finditer(page))
            if not found:
                break
            start, end = pick.choice(found).span()
            if pick.random() < 0.1:
                end = pick.randint(end, len(page))
            others = (pick.choice(found)[0], sample(pick, pick.choice(self.patterns)))
            instead = pick.choice((("",), ODDITIES, FIGURES, _MARKUP, others))
            page = page[:start] + pick.choice(instead) + page[end:]
        return page

    def pump(self, pick):
        pieces = _PIECE.findall(self.page) or [""]
        start = pick.randrange(len(pieces))
        head, tail = "".join(pieces[:start]), "".join(pieces[start:])
        own = "".join(pieces[start : start + pick.choice((1, 2, 3, 10, 60))])
        if MARK in self.page and pick.random() < 0.6:
            head, _, tail = self.page.partition(MARK)
        stall = stalling(pick, pick.choice(self.patterns))
        if pick.random() < 0.25:
            return Pump(head + stall.head, stall.unit, stall.tail + tail)
        return Pump(head, pick.choice((own, pick.choice(_MARKUP))) or " ", tail)


@cache
def visits(engine):
    """By name: something that a client does, its session beforehand, and the answers it gets."""
    board = Board(SimulatedClock(NOW), flood_interval=0)
    herald, player = (board.add_member(name, PASSWORD) for name in ("Héraut", "Gauvain"))
    section, site = board.add_section("La lice"), stand_in(engine, board)
    session, answers = {}, []

    def record(request):
        answer = site.transport.handle_request(request)
        answer.read()
        answers.append((answer.status_code, answer.headers, answer.content.decode("latin-1")))
        return answer

    account = Account(URL, "Héraut", PASSWORD, save_session=session.update)
    found = {}
    with closing(connect(engine, account, board.clock, httpx.MockTransport(record))) as forum:

        def visit(method, *arguments):
            before = dict(session)
            answers.clear()
            board.clock.sleep(120)
            result = getattr(forum, method)(*arguments)
            if answers:
                found[method] = (arguments, before, list(answers))
            return result

        visit("me")
        topic = visit("open_topic", section, "Joute", "Oyez réf. 0123abcd")
        site.reply(topic.topic, player, _POST)
        site.send_pm(player, herald, "Un pli", _POST)
        visit("list_section", section, [topic.topic])
        visit("read_topic", topic.topic)
        visit("reply", topic.topic, "Oyez encore")
        visit("edit", topic.post, "Oyez bien réf. 0123abcd")
        visit("find_topic", section, "0123abcd")
        visit("find_member", "Gauvain")
        visit("survey", section)
        inbox = visit("list_inbox")
        visit("read_pm", inbox.ids[0])
        visit("send_pm", player, "Réponse (0123abcd)", "Oyez")
        visit("has_sent_pm", "0123abcd")
        visit("delete_pms", inbox.ids)
    return found


def replay(engine, method, rank, page):
    """What the client makes of a visit in which that answer has become `page`."""
    arguments, session, answers = visits(engine)[method]
    script = iter(enumerate(answers))

    def answer(request):
        number, (status, headers, body) = next(script, (None, (503, {}, "")))
        body = _encoded(page if number == rank else body)
        return httpx.Response(status, headers=headers, content=body)

    account = Account(URL, "Héraut", PASSWORD, session)
    forum = connect(engine, account, SimulatedClock(NOW), httpx.MockTransport(answer))
    with closing(forum), suppress(ForumError):
        return getattr(forum, method)(*arguments)


def _read_saved(engine, method, page):
    pages = saved_pages(engine)
    pages.recognises(_encoded(page))
    with suppress(PageNotUnderstood):
        return getattr(pages, method)(_encoded(page), STOCK, NOW)


def _encoded(page):
    return page.encode("latin-1", "xmlcharrefreplace")


def trial(pick, engine):
    method = pick.choice([*visits(engine), *("read_topic", "read_pm") * 3])
    rank, (_, _, page) = pick.choice(list(enumerate(visits(engine)[method][2])))
    read = partial(replay, engine, method, rank)
    if method in ("read_topic", "read_pm") and pick.random() < 0.3:
        read = partial(_read_saved, engine, method)
    patterns = [*patterns_in(f"parsers.pages.{engine}"), *patterns_in("parsers.pages.body")]
    return PageTrial(f"{method}, answer {rank + 1}", read, page, patterns)
