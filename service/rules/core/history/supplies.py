"""All that a deed takes from outside its game's state. Done again, it is given the same."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pydantic import BaseModel

from service.rules.core.dice import Roll, fingerprint
from service.rules.core.findings import Findings, Specimen
from service.rules.core.surroundings import Fact, Surroundings

_DIGEST_LENGTH = 16


class Supplies(BaseModel):
    rolls: list[Roll] = []
    # Serials and turns of phrase, by counter.
    counts: dict[str, list[int]] = {}
    facts: dict[str, list[Fact]] = {}
    # By the digest of each text.
    findings: dict[str, Findings] = {}


def digest(text: str) -> str:
    return fingerprint(text)[:_DIGEST_LENGTH]


def noting(around: Surroundings, again: Supplies, taken: Supplies) -> Surroundings:
    """Answers from `again` where it can, and writes each answer down in `taken`."""

    def recall(scope: str, ask: Callable[[str], Sequence[Fact]], kind: str) -> list[Fact]:
        key = f"{scope} {kind}"
        taken.facts[key] = again.facts[key] if key in again.facts else list(ask(kind))
        return taken.facts[key]

    def examine(specimen: Specimen) -> Findings:
        key = digest(specimen.text)
        taken.findings[key] = again.findings.get(key) or around.examine(specimen)
        return taken.findings[key]

    return replace(
        around,
        examine=examine,
        recall=partial(recall, "forum", around.recall),
        recall_in_fete=partial(recall, "fete", around.recall_in_fete),
    )
