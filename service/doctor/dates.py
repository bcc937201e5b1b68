"""Whether dates are read as the forum means them. Deadlines depend on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from parsers.pages.model import MINUTE, Post
from service.doctor.findings import Check

# A forum's pages and its web server may each have a clock.
_TOLERANCE = timedelta(seconds=30)
# Zones differ by this at least, and a clock seldom drifts so far.
_LEAST_ZONE_GAP = timedelta(minutes=25)


@dataclass(frozen=True)
class Sighting:
    """A time `shown` to `precision`, for what happened between two readings of the clock."""

    shown: datetime
    precision: timedelta
    earliest: datetime
    latest: datetime

    @property
    def error(self) -> timedelta:
        """Positive if it is shown too late; nothing if it fits."""
        if self.shown > self.latest + _TOLERANCE:
            return self.shown - self.latest
        if self.shown + self.precision < self.earliest - _TOLERANCE:
            return self.shown - self.earliest
        return timedelta()


def check_clock(check: Check, sighting: Sighting | None, zone: str) -> None:
    if sighting is None:
        check.skip(
            "No page shows the time; `--post` checks the date of a new post.",
            "Aucune page ne donne l’heure ; « --post » vérifie la date d’un nouveau message.",
        )
    elif sighting.error:
        fail_for_error(check, sighting.error, zone)
    else:
        check.ok(
            "The time read on the forum agrees with its server's clock.",
            "L’heure lue sur le forum s’accorde avec l’horloge de son serveur.",
        )


def fail_for_error(check: Check, error: timedelta, zone: str) -> None:
    hours, minutes = divmod(max(round(abs(error) / MINUTE), 1), 60)
    gap = f"{hours} h {minutes:02}" if hours else f"{minutes} min"
    way, sens = ("ahead of", "d’avance") if error > timedelta() else ("behind", "de retard")
    if abs(error) < _LEAST_ZONE_GAP:
        remedy = "ask the forum's administrator to set its clocks"
        remede = "demandez à l’administrateur du forum de régler ses horloges"
    else:
        remedy = (
            f"make the time zone and summer time of the account's profile agree with `timezone` "
            f"({zone}), and check `date_formats`"
        )
        remede = (
            f"accordez le fuseau et l’heure d’été du profil du compte avec « timezone » ({zone}), "
            "et vérifiez « date_formats »"
        )
    check.fail(
        f"Dates are read {gap} {way} the forum's clock; {remedy}.",
        f"Les dates lues ont {gap} {sens} sur l’horloge du forum ; {remede}.",
    )


def check_post_dates(
    check: Check, posts: Sequence[Post], now: datetime, zone: str, expected: timedelta
) -> None:
    """`expected` is the precision that the engine can give."""
    newest = max(posts, key=lambda post: post.time)
    if newest.time > now + _TOLERANCE:
        shown = f"{newest.time:%Y-%m-%d %H:%M %Z}"
        check.fail(
            f"Post {newest.id} is dated in the future ({shown}); make the account's time zone "
            f"agree with `timezone` ({zone}), and check day and month in `date_formats`.",
            f"Le message {newest.id} est daté du futur ({shown}) ; accordez le fuseau du compte "
            f"avec « timezone » ({zone}), et vérifiez le jour et le mois dans « date_formats ».",
        )
    elif newest.precision > expected:
        seconds = f"{newest.precision.total_seconds():g}"
        check.warn(
            f"Dates are known to within {seconds} s only, which blurs deadlines; choose a fuller "
            "date format in the account's profile, or let `heraut doctor --tune` do it.",
            f"Les dates ne sont connues qu’à {seconds} s près, ce qui brouille les échéances ; "
            "choisissez un format de date plus complet dans le profil du compte, ou laissez faire "
            "« heraut doctor --tune ».",
        )
    else:
        unit, unite = ("minute", "minute") if newest.precision >= MINUTE else ("second", "seconde")
        check.ok(
            f"Posts are dated to the {unit}, and none in the future.",
            f"Les messages sont datés à la {unite}, et aucun du futur.",
        )
