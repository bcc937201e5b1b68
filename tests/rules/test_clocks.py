from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from parsers.errors import Invalid
from service.rules.core import referee
from service.rules.core.events import Delivered
from service.rules.games.joute import Joute
from service.validation import validated

PARIS = ZoneInfo("Europe/Paris")


def paris(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS).astimezone(UTC)


def options(**written):
    return validated(Joute.options_type, written, "options")


def closing(announced, **written):
    time = paris(announced)
    opened = referee.open_game(
        "joute", options(**written), [], time=time, zone="Europe/Paris", seed="a", reserve="b"
    )
    assert opened.ends_at is None
    return referee.step(opened.record, Delivered(time, frozenset(opened.record.timers))).ends_at


@pytest.mark.parametrize(
    ("announced", "written", "deadline"),
    [
        ("2027-03-02 10:00:20", {"inscriptions": "30s"}, "2027-03-02 10:00:50"),
        ("2027-03-02 10:00:20", {"inscriptions": "1h"}, "2027-03-02 11:01"),
        ("2027-03-02 10:00", {"inscriptions": "2j", "heure": "21h"}, "2027-03-04 21:00"),
        ("2027-03-02 22:00", {"inscriptions": "2j", "heure": "21h30"}, "2027-03-05 21:30"),
        ("2027-03-02 21:01", {"inscriptions": "2j", "heure": "21h"}, "2027-03-04 21:00"),
        ("2027-03-02 10:00", {"inscriptions": "23h", "heure": "21h"}, "2027-03-03 09:00"),
        ("2027-03-02 10:00", {"inscriptions": "14/03/2027 à 20h30"}, "2027-03-14 20:30"),
        ("2027-03-27 12:00", {"inscriptions": "24h", "heure": "21h"}, "2027-03-28 21:00"),
    ],
)
def test_deadlines(announced, written, deadline):
    assert closing(announced, **written) == paris(deadline)


@pytest.mark.parametrize("eve", ["2027-03-27 12:00", "2027-10-30 12:00"])
def test_a_day_is_24_real_hours_across_a_clock_change(eve):
    assert closing(eve, inscriptions="24h") - paris(eve) == timedelta(hours=24)


@pytest.mark.parametrize(("delai", "grace"), [("48h", 600), ("30min", 180)])
def test_grace_is_ten_minutes_or_a_tenth_of_the_delay(delai, grace):
    assert options(delai=delai).grace_period.total_seconds() == grace


def test_options_are_stored_as_they_are_written():
    chosen = options(
        inscriptions="2027-03-14 21h", delai="90s", heure="9h05", grace="0", coulisses="12"
    )
    assert options(**chosen.written()) == chosen


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"delai": "bientôt"}, "options.delai: 'bientôt' is not a duration"),
        ({"delai": "0s"}, "options.delai: must be one second or more."),
        ({"delai": 48}, "options.delai: 48 is not a duration"),
        ({"heure": "25h"}, "options.heure: '25h' is not an hour"),
        (
            {"inscriptions": "31/02/2027 21h"},
            "options.inscriptions: '31/02/2027 21h' is not a date",
        ),
        ({"joueurs_max": 1}, "options.joueurs_max: must be 2 or more."),
        ({"passes_max": True}, "options.passes_max: must be a whole number."),
        ({"categorie": "moyenne"}, "options.categorie: must be 'libre', 'petite' or 'grande'."),
        ({"coulisses": "peut-être"}, "options.coulisses: 'peut-être' must be true, false or"),
        ({"délais": "1h"}, "options.délais: unknown key; use delai."),
    ],
)
def test_a_bad_option_is_one_sentence_with_its_key(written, message):
    with pytest.raises(Invalid) as caught:
        options(**written)
    assert caught.value.english.startswith(message)
    assert caught.value.french.startswith(message.split(":")[0])
