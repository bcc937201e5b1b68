"""The form that opens a game, by PM or in the console: its fields, and what they come to."""

import re
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.moves.form import SPEECH
from service.rules.catalog import game_type
from service.rules.core.sitting import Sitting
from service.store.tables import GameRow, TopicRow
from service.worker import pace
from service.worker.admin import opening
from service.worker.send import composing
from service.worker.station import Station
from service.writing.scribe import Billing, GameScribe, Scribe
from service.writing.terminal import plain

OWN_FIELDS = ("titre", "section", "sujet", "arbitre", SPEECH)


def blank_fields(tx: Session, station: Station, game: str, organiser: str) -> dict[str, str]:
    kind = game_type(game)
    scribe = Scribe(composing.setting_of(tx, station), kind.id)
    defaults = kind.options_type.model_construct().written()
    return {
        "titre": kind.title,
        "section": last_section(tx, station),
        "arbitre": organiser,
        **{name: _written(defaults.get(name)) for name in kind.options_type.model_fields},
        SPEECH: plain(scribe.render("opening#speech", {})),
    }


def request_of(game: str, filled: Mapping[str, str], organiser: str) -> opening.Request:
    fields = {key: value for key, value in filled.items() if value}
    arbiters = [name.strip() for name in fields.get("arbitre", "").split(",") if name.strip()]
    return opening.Request(
        game,
        arbiters=arbiters or [organiser],
        section=section_in(fields.get("section", "")),
        topic=fields.get("sujet"),
        title=fields.get("titre"),
        speech=fields.get(SPEECH, ""),
        options={key: value for key, value in fields.items() if key not in OWN_FIELDS},
    )


def section_in(written: str) -> int | None:
    """Its number, or its address."""
    found = re.search(r"(?:^|\bf=)(\d{1,9})\b", written)
    return int(found[1]) if found else None


def last_section(tx: Session, station: Station) -> str:
    sections = select(TopicRow.section).join(GameRow).where(GameRow.forum == station.name)
    return str(tx.scalar(sections.order_by(TopicRow.id.desc()).limit(1)) or "")


def preview_of(tx: Session, station: Station, plan: opening.Plan) -> dict[str, Any]:
    """`tableau` is BBCode."""
    sitting = Sitting(opening.first_step(station, plan).record)
    billing = Billing(f"{plan.game}-…", plan.title, plan.speech)
    scribe = GameScribe(composing.setting_of(tx, station), billing, sitting)
    warnings = pace.warnings(
        plan.options.shortest_delay, station.flood_interval, by_hand=station.settings.by_hand
    )
    options = {name: _written(value) for name, value in plan.options.written().items()}
    return {
        "tableau": scribe.tableau(plan.time),
        "section": plan.place.section,
        "topic": plan.place.topic,
        "options": {k: v for k, v in options.items() if v and k not in sitting.game.file_options},
        "warnings": [warning.french for warning in warnings],
    }


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "oui" if value else "non"
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"({len(value)})"  # tables, which may hold answers, are only counted
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
