"""The form that opens a game, by PM or in the console."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from parsers.moves.form import SPEECH, FormMessage, read_form
from service.forums.errors import Unavailable, is_forum_wide
from service.rules.catalog import GAMES, game_id, game_type
from service.rules.core.handling import Outcome
from service.rules.core.notices import Kind, Notice
from service.rules.core.open_record import OpenRecord
from service.store.tables import DraftRow, GameRow, MessageRow, TopicRow
from service.worker import pace
from service.worker.admin import opening
from service.worker.forum_context import ForumContext
from service.worker.referee import rate_limits
from service.worker.send import composing
from service.writing.renderer import GameListing, GameRenderer, Renderer
from service.writing.terminal import plain

# The form that opens a game, by PM or in the console: its fields, and what they come to.

OWN_FIELDS = ("titre", "section", "sujet", "arbitre", SPEECH)


def blank_fields(tx: Session, context: ForumContext, game: str, organiser: str) -> dict[str, str]:
    kind = game_type(game)
    renderer = Renderer(composing.setting_of(tx, context), kind.id)
    defaults = kind.options_type.model_construct().written()
    return {
        "titre": kind.title,
        "section": last_section(tx, context),
        "arbitre": organiser,
        **{name: _written(defaults.get(name)) for name in kind.options_type.model_fields},
        SPEECH: plain(renderer.render("opening#speech", {})),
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


def last_section(tx: Session, context: ForumContext) -> str:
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
    options = {name: _written(value) for name, value in plan.options.written().items()}
    return {
        "tableau": renderer.tableau(plan.time),
        "section": plan.place.section,
        "topic": plan.place.topic,
        "options": {k: v for k, v in options.items() if v and k not in opened.game.file_options},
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


# Opening a game by PM: `ouvrir joute` gets a form, the form a preview, and `publier` posts it.


class Drafting:
    """One PM about a draft: `look_up` asks the forum, then `answer` writes."""

    def __init__(
        self,
        context: ForumContext,
        message: MessageRow,
        form: FormMessage,
        draft: DraftRow | None,
        *,
        organiser: bool,
    ) -> None:
        self._context = context
        self._pm = message
        self._author = message.author_id or 0
        self._name = message.author
        self._form = form
        self._draft = draft
        self._organiser = organiser
        self._plan: opening.Plan | None = None
        self._error = ""

    @classmethod
    def claiming(
        cls, tx: Session, context: ForumContext, message: MessageRow, *, organiser: bool
    ) -> Self | None:
        """None if the PM is not about opening a game."""
        form = read_form(message.text)
        form = replace(form, game=game_id(form.game))
        draft = tx.get(DraftRow, (context.name, message.author_id)) if organiser else None
        # A lone `arbitre : X` or `thèmes : …` is a command to a game, unless it answers the form.
        known = form.fields.keys() & {*OWN_FIELDS, *_option_names(draft)}
        fills_in = len(known) > 1 or bool(known & set(OWN_FIELDS) - {"arbitre"})
        answers = "[ouverture]" in message.subject.lower() and (
            bool(known) or not message.text.strip()
        )
        claimed = (
            (form.verb == "ouvrir" and (organiser or form.game in GAMES))
            or (organiser and form.verb is not None)
            or (draft is not None and (fills_in or answers))
        )
        return cls(context, message, form, draft, organiser=organiser) if claimed else None

    def look_up(self) -> None:
        form = self._form
        if form.verb == "ouvrir":
            self._draft = self._new_draft() if self._organiser and form.game in GAMES else None
        if (
            self._draft is None
            or form.verb == "annuler"
            or not (form.fields or form.verb == "publier")
        ):
            return
        self._draft.fields = self._draft.fields | form.fields
        try:
            request = request_of(self._draft.game, self._draft.fields, self._name)
            self._plan = opening.check(self._context, request)
        except (Invalid, Unavailable) as error:
            if is_forum_wide(error):
                raise
            self._error = error.french.removeprefix("options.")

    def answer(self, tx: Session) -> Outcome:
        draft, verb = self._draft, self._form.verb
        if not self._organiser:
            return self._reply(tx, Outcome.REFUSED, "not_an_organiser")
        if draft is None:
            return self._reply(tx, Outcome.REFUSED, "which_kind", games=list(GAMES))
        publishes = self._plan and verb == "publier" and draft.previewed and not self._form.fields
        if verb == "annuler" or publishes:
            tx.execute(delete(DraftRow).filter_by(forum=draft.forum, organiser=draft.organiser))
        if verb == "annuler":
            return self._reply(tx, Outcome.ACCEPTED, "abandoned")
        if self._plan and publishes:
            game = opening.create(tx, self._context, self._plan)
            return self._reply(tx, Outcome.ACCEPTED, "published", ref=game.ref, title=game.title)
        # A key that is unknown must not come back with every later correction.
        draft.fields = {
            k: v for k, v in draft.fields.items() if k in (*OWN_FIELDS, *_option_names(draft))
        }
        draft.previewed = self._plan is not None
        tx.merge(draft)
        if self._plan:
            preview = preview_of(tx, self._context, self._plan)
            preview["tableau"] = plain(preview["tableau"])
            return self._reply(tx, Outcome.ACCEPTED, "preview", **preview)
        outcome = Outcome.ACCEPTED if verb == "ouvrir" and not self._error else Outcome.REFUSED
        return self._reply(
            tx, outcome, "form", error=self._error, fresh=verb == "ouvrir", **_blank_form(draft)
        )

    def _new_draft(self) -> DraftRow:
        context, game = self._context, self._form.game
        with context.db.reading() as tx:
            fields = blank_fields(tx, context, game, self._name)
        return DraftRow(
            forum=context.name, organiser=self._author, game=game, fields=fields, previewed=False
        )

    def _reply(self, tx: Session, outcome: Outcome, block: str, **data: Any) -> Outcome:
        notice = Notice(to=self._author, kind=Kind.SECRET, template=f"opening#{block}", data=data)
        rate_limits.reply(tx, self._context, self._pm, notice, fruitful=outcome is Outcome.ACCEPTED)
        return outcome


def _option_names(draft: DraftRow | None) -> list[str]:
    return list(game_type(draft.game).options_type.model_fields) if draft else []


def _blank_form(draft: DraftRow) -> dict[str, Any]:
    options = game_type(draft.game).options_type.model_fields
    return {
        "fields": sorted(map(list, draft.fields.items()), key=lambda field: field[0] == SPEECH),
        "legend": {name: option.description or "" for name, option in options.items()},
    }
