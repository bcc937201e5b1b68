"""Everything that is fuzzed, by name. Each gives a trial, at random."""

from contextlib import suppress
from functools import cache, partial
from zoneinfo import ZoneInfo

from parsers.bbcode import Illustrated, own_words
from parsers.errors import Invalid
from parsers.moves.form import read_form
from parsers.pages.dates import DateNotUnderstood, read_date
from parsers.pages.engines import ENGINES
from service.practice.rehearsal import Rehearsal
from service.rules.catalog import GAMES, game_type
from service.worker.admin import forms, opening
from service.worker.admin.game_files import GameFile
from tests.fuzz import games, pages
from tests.fuzz.patterns import patterns_in
from tests.fuzz.trials import Trial

_BBCODE = (
    '[quote="Gauvain" post_id=3][quote]Oyez[/quote][b]ha[/b][/quote] [s]non[/s] [gifle]',
    "[url=https://a.test/b.png][img]https://a.test/c.png[/img][/url] www.a.test/d.jpg",
    "[attachment=0]a.png[/attachment] [code][quote][/code] [list][*]un[/list] [img=1]x[/img]",
)
_DATES = (
    *("mar. 2 mars 2027 21:05", "Aujourd’hui à 9h05", "Yesterday, 12:30 am", "29 févr. 2:30"),
    *("2027-10-31T02:30:00", "31/12/9999 23:59", "01/01/0001 00:00", "Sun Mar 28, 2027 2:30 pm"),
)
_VALUES = (
    *("48h", "1h30", "deux jours et 3 min", "21h30", "14/03/2027 21h", "2027-03-14T21:00+01:00"),
    *("oui", "3", "lune, épée, rose", "A1 B2", "question,réponse\nQui ?,Moi"),
)


def _read_bbcode(text):
    illustrated = Illustrated.of(text)
    return own_words(text), illustrated.own_images, illustrated.with_images(illustrated.bbcode)


def _read_date(text):
    with suppress(DateNotUnderstood):
        return read_date(text, ["d/m/Y H:i"], ZoneInfo("Europe/Paris"), pages.NOW)


def _open(game, message):
    """As far as the organiser's preview, and the close of sign-ups."""
    fields = {**game_type(game).sample_options, **read_form(message).fields}
    request = forms.request_of(GameFile(game), fields, "Bailli")
    with suppress(Invalid):
        opening.options_of(request)
        table = Rehearsal(game, request.options)
        return table.tableau(), table.deadline()


@cache
def _defaults(game):
    kind = game_type(game)
    written = kind.options_type.model_construct().written() | dict(kind.sample_options)
    return {key: forms.as_typed(key, written.get(key)) for key in kind.options_type.model_fields}


def _form(pick):
    game = pick.choice(list(GAMES))
    patterns = [*patterns_in("parsers.moves.form"), *patterns_in("parsers.french.numbers")]
    if pick.random() < 0.2:
        lines = (f"{name} : {value}" for name, value in _defaults(game).items())
        whole = "\n".join((f"ouvrir {game}", "section : 3", *lines, "discours : Oyez"))
        return Trial(game, partial(_open, game), [whole], patterns)
    name, value = pick.choice(list(_defaults(game).items()))
    seeds = [value or "1", pick.choice(_VALUES)]
    return Trial(f"{game}, {name}", lambda text: _open(game, f"{name} : {text}"), seeds, patterns)


def _plain(name, read, seeds, module):
    return lambda pick: Trial(name, read, seeds, list(patterns_in(module)))


READERS = {
    **{game: partial(games.trial, game=game) for game in GAMES},
    "forms": _form,
    "bbcode": _plain("message", _read_bbcode, _BBCODE, "parsers.bbcode"),
    "dates": _plain("date", _read_date, _DATES, "parsers.french.numbers"),
    **{engine: partial(pages.trial, engine=engine) for engine in ENGINES},
}
