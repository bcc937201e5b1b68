"""The options of every game, and how their values are written."""

import re
from datetime import datetime, time, timedelta
from typing import Annotated, Any, ClassVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
)

from parsers.errors import Invalid, _
from parsers.french.folding import fold
from parsers.french.numbers import read_duration
from service.rules.core.figures import Figures

LONGEST_DURATION = timedelta(days=366)
_LONGEST_GRACE = timedelta(minutes=10)
_HOUR = r"(?P<hour>\d{1,2}) ?(?:h|:|heures?) ?(?P<minute>\d\d)?(?::00)?"
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
    r"(?:le )?(?P<day>\d\d?)/(?P<month>\d\d?)/(?P<year>\d{4})",
)


def write_duration(duration: timedelta) -> str:
    seconds = int(duration.total_seconds())
    for unit, size in (("h", 3600), ("min", 60)):
        if seconds and seconds % size == 0:
            return f"{seconds // size}{unit}"
    return f"{seconds}s"


def _span_of_time(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    duration = timedelta() if str(value) == "0" else read_duration(str(value))
    if duration is None or duration > LONGEST_DURATION:
        raise Invalid(
            _(
                "{value!r} is not a duration of a year at most; write 30s, 10min, 48h or 3j",
                value=value,
            )
        )
    return duration


def _delay(value: object) -> timedelta:
    if (duration := _span_of_time(value)) < timedelta(seconds=1):
        raise Invalid(_("must be one second or more"))
    return duration


def _hour(value: object) -> time:
    if isinstance(value, time):
        return value
    found = re.fullmatch(_HOUR, fold(f"{value}h" if str(value).isdigit() else str(value)).strip())
    if found and int(found["hour"]) < 24 and int(found["minute"] or 0) < 60:
        return time(int(found["hour"]), int(found["minute"] or 0))
    raise Invalid(_("{value!r} is not an hour; write 21h or 21h30", value=value))


def _delay_or_date(value: object) -> timedelta | datetime:
    return read_date(value) if re.search(r"\d[-/]\d", fold(str(value))) else _delay(value)


def read_date(value: object) -> datetime:
    if isinstance(value, datetime):
        return value
    written = fold(str(value)).strip()
    try:
        for date in _DATES:
            if found := re.fullmatch(rf"{date}(?:t|,? | a ){_HOUR}", written):
                year, month, day, hour, minute = (
                    int(found[part] or 0) for part in ("year", "month", "day", "hour", "minute")
                )
                return datetime(year, month, day, hour, minute)  # noqa: DTZ001 (the forum's zone)
        if "t" in written:
            return datetime.fromisoformat(written.upper())
    except ValueError:
        pass
    raise Invalid(
        _("{value!r} is not a date and hour; write 2027-03-14 21h or 14/03/2027 21h", value=value)
    )


def _write_delay_or_date(value: timedelta | datetime) -> str:
    if isinstance(value, timedelta):
        return write_duration(value)
    return value.isoformat() if value.tzinfo else f"{value:%d/%m/%Y %Hh%M}"


def _yes_no_or_topic(value: object) -> bool | int:
    written = fold(str(value)).strip()
    if written in ("oui", "true", "yes", "non", "false", "no"):
        return written in ("oui", "true", "yes")
    if written.isdecimal() and int(written) > 0:
        return int(written)
    raise Invalid(_("{value!r} must be true, false or the number of a topic", value=value))


def _folded(value: object) -> object:
    return fold(value).strip() if isinstance(value, str) else value


def _not_a_boolean(value: object) -> object:
    return str(value) if isinstance(value, bool) else value


Delay = Annotated[timedelta, BeforeValidator(_delay), PlainSerializer(write_duration)]
Span = Annotated[timedelta, BeforeValidator(_span_of_time), PlainSerializer(write_duration)]
Whole = Annotated[int, BeforeValidator(_not_a_boolean)]
AnySpelling = BeforeValidator(_folded)  # a choice, whatever its case and accents


def _yes_or_no(value: object) -> object:
    return {"oui": True, "non": False}.get(fold(str(value)).strip(), value)


def _items(value: object) -> object:
    if not isinstance(value, str):
        return value
    items = [item.strip() for item in re.split("[,;]", value) if item.strip()]
    return [] if fold(value).strip() in ("aucun", "aucune") else items


# A list that may also be given as one line.
Commas = BeforeValidator(_items)
YesOrNo = Annotated[bool, BeforeValidator(_yes_or_no)]


# A name that an organiser gives: to a prize, a team, a choice.
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class Secret:
    """Marks an option that players must not see, such as the answers to its questions."""


class Options(BaseModel):
    """Each description is shown to the organiser, in the form that opens a game."""

    model_config = ConfigDict(extra="forbid", frozen=True)
    # False where the options make the game, so that there is no usual rule to differ from.
    has_usual_rules: ClassVar[bool] = True

    inscriptions: Annotated[
        timedelta | datetime, BeforeValidator(_delay_or_date), PlainSerializer(_write_delay_or_date)
    ] = Field(
        timedelta(hours=72), description="durée des inscriptions, ou date et heure de clôture"
    )
    delai: Delay = Field(
        timedelta(hours=48), title="Délai", description="temps laissé pour chaque coup"
    )
    heure: (
        Annotated[time, BeforeValidator(_hour), PlainSerializer(lambda hour: f"{hour:%Hh%M}")]
        | None
    ) = Field(None, description="heure fixe des échéances, par exemple 21h")
    grace: Span | None = Field(
        None, title="Grâce", description="temps pour se corriger une fois tous les ordres reçus"
    )
    joueurs_max: Whole | None = Field(
        None, ge=2, title="Joueurs, au plus", description="nombre de places"
    )
    coulisses: Annotated[bool | int, BeforeValidator(_yes_no_or_topic)] = Field(
        False, description="oui pour un second sujet, hors rp, ou le numéro d’un sujet existant"
    )

    @property
    def grace_period(self) -> timedelta:
        return min(_LONGEST_GRACE, self.delai / 10) if self.grace is None else self.grace

    @property
    def shortest_delay(self) -> timedelta:
        """Of those that players are given."""
        delays = (value for key, value in self if key != "grace" and isinstance(value, timedelta))
        return min(filter(None, delays))

    @classmethod
    def tables(cls) -> dict[str, Figures]:
        fields = cls.model_fields.items()
        return {key: m for key, field in fields for m in field.metadata if isinstance(m, Figures)}

    def house_rules(self) -> dict[str, Any]:
        """What differs from the usual rules, by title, less any secret."""
        written, usual = self.written(), type(self).model_construct().written()
        return {
            field.title or key.capitalize(): written[key]
            for key, field in type(self).model_fields.items()
            if self.has_usual_rules and key not in Options.model_fields
            if Secret not in field.metadata and written[key] != usual.get(key, written[key])
        }

    def written(self) -> dict[str, Any]:
        """The options as an organiser writes them, which is also how they are stored."""
        return self.model_dump(mode="json")
