"""A stored game as a scenario that is known to play to the same end."""

import tomllib
import unicodedata
from typing import Any

import tomli_w

from parsers.errors import Explained
from service.practice.rehearsal import rehearse
from service.practice.scenario import Scenario
from service.practice.transcript import SPARE_KEYS, Transcript
from service.rules.core.record import Record
from service.rules.core.sitting import Sitting
from service.rules.core.state import Stage
from service.store.tables import GameRow
from service.worker.referee.traces import Past, Trace


class Unfaithful(Explained):
    pass


def scenario_of(row: GameRow, record: Record, past: Past) -> str:
    """In TOML, with no optional key that the game can do without."""
    real, heading = Sitting(record), _heading(row, record)
    best = exact = Transcript(heading, past, SPARE_KEYS)
    if exact.astray or _position(exact.rehearsal.sitting) != _position(real):
        raise _unfaithful(row.ref, past, exact.astray)

    def with_only(keys: set[str]) -> Transcript | None:
        other = Transcript(heading, past, keys)
        ends_alike = not other.astray and _position(other.rehearsal.sitting) == _position(real)
        return other if ends_alike and other.story == exact.story else None

    if plain := with_only(set()):
        best = plain
    else:
        keys = set(SPARE_KEYS)
        for key in SPARE_KEYS:
            if key in best.used and (plainer := with_only(keys - {key})):
                best, keys = plainer, keys - {key}
    game = real.game
    result = {"finished": game.state.stage is Stage.OVER, "winners": game.winners()}
    text = _toml({**best.heading, "step": best.steps, "result": result})
    scenario = Scenario.model_validate(tomllib.loads(text))
    rehearsal, answers = rehearse(scenario)
    outcomes = [answer.outcome for answer in answers]
    expected = [step.outcome for step in scenario.step]
    if outcomes != expected or _position(rehearsal.sitting) != _position(real):
        raise _unfaithful(row.ref, past, None)
    return text


def _heading(row: GameRow, record: Record) -> dict[str, Any]:
    game = Sitting(record).game
    usual = game.options_type.model_construct().written()
    options = {k: v for k, v in record.options.items() if v != usual.get(k) and k != "grace"}
    for key in game.file_options:
        if isinstance(text := options.get(key), str) and "\n" not in text:
            options[key] = f"{text}\n"  # or it would be taken for the name of a file
    first, *later = (seed.value for seed in record.seeds)
    return {
        "game": row.game,
        "about": f"{row.title} ({row.ref})",
        "seed": first,
        **({"later_seeds": later} if later else {}),
        "opened": row.opened_at.isoformat(),
        **({"options": options} if options else {}),
    }


def _position(sitting: Sitting) -> tuple[object, ...]:
    """All that must be the same. Members, posts and waits may have other ids in a scenario."""
    game = sitting.game
    return (
        game.players(),
        game.winners(),
        game.state.stage,
        sitting.record.rolled,
        [(wait.label, wait.awaited) for wait in game.waits()],
        [(submission.seat, submission.given) for submission in game.submissions()],
    )


def _unfaithful(ref: str, past: Past, astray: Trace | None) -> Unfaithful:
    if past.forgotten:
        return Unfaithful(
            f"{ref} cannot be exported: it depends on messages that `heraut forget` has erased.",
            f"{ref} ne s’exporte plus : « heraut forget » a effacé des messages qui y comptaient.",
        )
    english, french = "it ends otherwise", "la fin diffère"
    if astray:
        when = f"{astray.time:%Y-%m-%d %H:%M} UTC"
        english, french = f"it goes otherwise from {when}", f"la suite diffère dès {when}"
    return Unfaithful(
        f"{ref} cannot be exported: played again, {english}; use the release that refereed it, "
        "or report this.",
        f"{ref} ne s’exporte pas : à la rejouer, {french} ; employez la version qui l’a arbitrée, "
        "ou signalez-le.",
    )


def _toml(document: dict[str, Any]) -> str:
    """Escaped where a character could drive a terminal, or would be composed on reading."""
    text = tomli_w.dumps(_without_none(document), multiline_strings=True)
    return "".join(f"\\U{ord(c):08x}" if _is_unsafe(c) else c for c in text)


def _is_unsafe(character: str) -> bool:
    return character != "\n" and unicodedata.category(character) in ("Cc", "Cf", "Mn")


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return list(map(_without_none, value)) if isinstance(value, list) else value
