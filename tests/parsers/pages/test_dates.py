from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from parsers.errors import Invalid
from parsers.pages.dates import DateNotUnderstood, compile_format, read_date
from parsers.pages.model import MINUTE, SECOND

PARIS = ZoneInfo("Europe/Paris")


def read(text, now="2027-03-10 00:01+01:00", formats=()):
    shown = read_date(text, formats, PARIS, datetime.fromisoformat(now))
    return shown.time.astimezone(PARIS).isoformat(" ", "minutes")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Posté le: Mar 02 Mar 2027, 12:00", "2027-03-02 12:00+01:00"),
        ("Mar Mar 02, 2027 12:28 am", "2027-03-02 00:28+01:00"),
        ("le lundi 1er février 2027 à 9h05", "2027-02-01 09:05+01:00"),
        ("August 3rd, 2026 at 1:15 PM", "2026-08-03 13:15+02:00"),
        ("2026-12-31 23:59:58", "2026-12-31 23:59+01:00"),
        ("Mar 2 Mar - 21:05", "2027-03-02 21:05+01:00"),
        ("Mar 2\xa0Mar - 20:21", "2027-03-02 20:21+01:00"),
        ("Jeu 20 Aoû - 12:39", "2026-08-20 12:39+02:00"),
        ("Mer 20 Aoû - 12:39", "2025-08-20 12:39+02:00"),
        ("24 Déc - 8:00", "2026-12-24 08:00+01:00"),
        ("Mi 21. Jan 2009, 05:42", "2009-01-21 05:42+01:00"),
        ("am 3. März 2026 um 7:05", "2026-03-03 07:05+01:00"),
        ("19 de septiembre de 2006 a las 16:50", "2006-09-19 16:50+02:00"),
        ("Пн окт 05, 2020 9:15 pm", "2020-10-05 21:15+02:00"),
        ("4:24 pm on May 19, 2005", "2005-05-19 16:24+02:00"),
        ("02.03.2027 - 21:05", "2027-03-02 21:05+01:00"),
        ("26/10/13, 03:48 pm", "2013-10-26 15:48+02:00"),
        ("2027-03-02T20:05:09+00:00", "2027-03-02 21:05+01:00"),
        ("Hier à 23:59", "2027-03-09 23:59+01:00"),
        ("Avant-hier à 2:13", "2027-03-08 02:13+01:00"),
        ("2 Mar 2027, 9:05 p.m.", "2027-03-02 21:05+01:00"),
        ("Aujourd’hui à 0:00", "2027-03-10 00:00+01:00"),
        ("Aujourd'hui à 23:59", "2027-03-09 23:59+01:00"),
    ],
)
def test_usual_dates_need_no_format(text, meant):
    assert read(text) == meant


def test_the_hour_that_comes_twice_is_the_later_one_once_it_has_come():
    text = "Dim 31 Oct 2027 - 2:30"
    assert read(text, "2027-10-31 02:10+01:00") == "2027-10-31 02:30+02:00"
    assert read(text, "2027-10-31 02:31+01:00") == "2027-10-31 02:30+01:00"


def test_a_date_is_as_precise_as_it_is_shown():
    now = datetime(2027, 3, 10, tzinfo=PARIS)
    shown = [read_date(text, (), PARIS, now) for text in ("2 Mar - 21:05", "2 Mar - 21:05:42")]
    assert [(s.time.second, s.precision) for s in shown] == [(0, MINUTE), (42, SECOND)]


def test_a_day_and_a_month_in_figures_are_read_only_by_a_format():
    assert read("02/03/27 à 21:05", formats=[r"d/m/y \à H:i"]) == "2027-03-02 21:05+01:00"
    assert read("02-03-2027, 09:05 PM", formats=["m-d-Y, h:i A"]) == "2027-02-03 21:05+01:00"
    with pytest.raises(DateNotUnderstood, match="date_formats"):
        read("02/03/2027 21:05")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "31 Fév 2027 - 10:00",
        "2 Mar 2027",
        "2 Mar - 25:61",
        "2 Jui 2026 - 10:00",
        "23/12/1390 07:15",
    ],
)
def test_what_is_no_date_is_an_error(text):
    with pytest.raises(DateNotUnderstood):
        read(text)


@pytest.mark.parametrize("written", ["d/m/Y", "%d/%m %H:%M", "dd/mm HH:ii"])
def test_a_format_gives_day_month_hour_and_minute_once(written):
    with pytest.raises(Invalid):
        compile_format(written)


def test_the_pages_language_settles_a_name_that_two_languages_share():
    now, text = datetime(2027, 3, 10, tzinfo=PARIS), "3 listopada 2026, 10:00"
    assert [read_date(text, (), PARIS, now, code).time.month for code in ("pl", "hr")] == [11, 10]
    with pytest.raises(DateNotUnderstood):
        read(text)
