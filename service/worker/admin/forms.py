"""The form that opens a game, by PM or in the console."""

import re
from collections.abc import Mapping
from typing import Any

import tomli_w
from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.moves.form import SPEECH
from service.rules.catalog import game_type, stored_type
from service.rules.core.open_record import OpenRecord
from service.rules.core.options import Options
from service.store.tables import GameRow, TopicRow
from service.worker import pace
from service.worker.admin import opening
from service.worker.admin.game_files import GameFile
from service.worker.forum_context import ForumContext
from service.worker.send import composing
from service.writing.renderer import GameListing, GameRenderer, Renderer
from service.writing.terminal import plain

OWN_FIELDS = ("titre", "section", "sujet", "arbitre", SPEECH)


def adjustable(file: GameFile) -> list[str]:
    """The options that the form shows. What makes an organiser's game, it leaves as it is."""
    kind = stored_type(file.game)
    model = kind.options_type if kind.options_type.has_usual_rules else Options
    return [
        key for key in model.model_fields if not (key in kind.file_options and key in file.options)
    ]


def blank_fields(
    tx: Session, context: ForumContext, file: GameFile, organiser: str
) -> dict[str, str]:
    renderer, written = Renderer(composing.setting_of(tx, context), file.game), file.written()
    return {
        "titre": file.title or game_type(file.game).title,
        "section": usual_section(tx, context),
        "arbitre": organiser,
        **{name: as_typed(name, written.get(name)) for name in adjustable(file)},
        SPEECH: file.speech or plain(renderer.render("opening#speech", {})),
    }


def request_of(file: GameFile, filled: Mapping[str, Any], organiser: str) -> opening.Request:
    fields = {key: value for key, value in filled.items() if value}
    arbiters = [name.strip() for name in fields.get("arbitre", "").split(",") if name.strip()]
    fixed = {key: value for key, value in file.options.items() if key not in adjustable(file)}
    return opening.Request(
        file.game,
        arbiters=arbiters or [organiser],
        section=section_in(fields.get("section", "")),
        topic=fields.get("sujet"),
        title=fields.get("titre"),
        speech=fields.get(SPEECH, ""),
        options=fixed | {key: value for key, value in fields.items() if key not in OWN_FIELDS},
    )


def section_in(written: str) -> int | None:
    """Its number, or its address."""
    found = re.search(r"(?:^|\bf(?:id)?=|/f|/forum-|^section )(\d{1,9})\b", written)
    return int(found[1]) if found else None


def usual_section(tx: Session, context: ForumContext) -> str:
    if context.settings.section:
        return str(context.settings.section)
    sections = select(TopicRow.section).join(GameRow).where(GameRow.forum == context.name)
    return str(tx.scalar(sections.order_by(TopicRow.id.desc()).limit(1)) or "")


def preview_of(tx: Session, context: ForumContext, plan: opening.Plan) -> dict[str, Any]:
    """`tableau` is BBCode."""
    opened = OpenRecord(opening.first_step(context, plan).record)
    listing = GameListing(f"{plan.game}-…", plan.title, plan.speech)
    renderer = GameRenderer(composing.setting_of(tx, context), listing, opened)
    warnings = pace.warnings(
        plan.options.shortest_delay, context.flood_interval, by_hand=context.settings.by_hand
    )
    written, shown = plan.options.written(), adjustable(GameFile(plan.game))
    options = {name: as_typed(name, written[name]) for name in shown}
    return {
        "tableau": renderer.tableau(plan.time),
        "section": plan.place.section,
        "topic": plan.place.topic,
        "options": {k: v for k, v in options.items() if v and k not in opened.game.file_options},
        "warnings": [warning.french for warning in warnings],
    }


def as_typed(name: str, value: object) -> str:
    """An option, as `Options.written` gives it, for a field of a form."""
    if isinstance(value, bool):
        return "oui" if value else "non"
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return tomli_w.dumps({name: value})
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
