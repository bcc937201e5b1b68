"""What the board lets a post hold, and how the herald will live with it."""

from service.doctor.findings import Check
from service.forums.interface import Limits
from service.worker import learnt
from service.worker.station import Station

# A tableau is seldom longer.
_ROOMY = 8000


def check_limits(check: Check, station: Station, section: int) -> None:
    limits = station.forum.measure_limits(section)
    if limits is None:
        check.skip(
            "This engine does not tell its limits on a post.",
            "Ce moteur ne dit pas ses limites sur un message.",
        )
        return
    with station.db.writing() as tx:
        learnt.keep_longest(station.row(tx), limits.longest)
    if met := _met(limits):
        english, french = ("; ".join(words) for words in zip(*met, strict=True))
        check.warn(
            f"The forum limits posts, and the herald will fit in: {english}.",
            f"Le forum borne les messages, et le héraut s’y pliera : {french.replace(';', ' ;')}.",
        )
    else:
        check.ok(
            "Links, large letters and long posts are all allowed.",
            "Liens, gros caractères et longs messages sont tous permis.",
        )


def _met(limits: Limits) -> list[tuple[str, str]]:
    least, most = limits.shortest, limits.longest
    cases = (
        (not limits.links, "addresses in place of links", "des adresses au lieu de liens"),
        (not limits.sizes, "one size of letters", "une seule taille de caractères"),
        (least, f"padding up to {least} characters", f"un filet jusqu’à {least} caractères"),
        (
            most and most < _ROOMY,
            f"several posts past {most} characters",
            f"plusieurs messages au-delà de {most} caractères",
        ),
    )
    return [(english, french) for applies, english, french in cases if applies]
