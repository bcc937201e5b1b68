"""Opening a game by PM: `ouvrir joute` gets a form, the form a preview, and `publier` posts it."""

from dataclasses import replace
from typing import Any, Self

from sqlalchemy import delete
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from parsers.moves.form import SPEECH, FormMessage, read_form
from service.forums.errors import Unavailable, is_forum_wide
from service.rules.catalog import game_type
from service.rules.core.handling import Outcome
from service.rules.core.notices import Kind, Notice
from service.store.tables import DraftRow, MessageRow
from service.worker.admin import library, opening
from service.worker.admin.forms import OWN_FIELDS, adjustable, blank_fields, preview_of, request_of
from service.worker.admin.game_files import GameFile
from service.worker.forum_context import ForumContext
from service.worker.referee import rate_limits
from service.writing.terminal import plain


class Drafting:
    """One PM about a draft: `look_up` asks the forum, then `answer` writes."""

    def __init__(
        self,
        context: ForumContext,
        message: MessageRow,
        form: FormMessage,
        draft: DraftRow | None,
        games: dict[str, GameFile],
        *,
        organiser: bool,
    ) -> None:
        self._context = context
        self._pm = message
        self._author = message.author_id or 0
        self._name = message.author
        self._form = form
        self._draft = draft
        self._games = games
        self._organiser = organiser
        self._plan: opening.Plan | None = None
        self._error = ""

    @classmethod
    def claiming(
        cls, tx: Session, context: ForumContext, message: MessageRow, *, organiser: bool
    ) -> Self | None:
        """None if the PM is not about opening a game."""
        form = read_form(message.text)
        draft = tx.get(DraftRow, (context.name, message.author_id)) if organiser else None
        games = library.all_games(tx, context.name) if draft or form.verb else {}
        form = replace(form, game=library.name_among(games, form.game) or "")
        draft = draft if draft and draft.game in games else None
        # A lone `arbitre : X` or `thèmes : …` is a command to a game, unless it answers the form.
        known = form.fields.keys() & {
            *OWN_FIELDS,
            *(adjustable(games[draft.game]) if draft else ()),
        }
        fills_in = len(known) > 1 or bool(known & set(OWN_FIELDS) - {"arbitre"})
        answers = "[ouverture]" in message.subject.lower() and (
            bool(known) or not message.text.strip()
        )
        claimed = (
            (form.verb == "ouvrir" and (organiser or form.game))
            or (organiser and form.verb is not None)
            or (draft is not None and (fills_in or answers))
        )
        return cls(context, message, form, draft, games, organiser=organiser) if claimed else None

    def look_up(self) -> None:
        form = self._form
        if form.verb == "ouvrir":
            self._draft = self._new_draft() if self._organiser and form.game else None
        if (
            self._draft is None
            or form.verb == "annuler"
            or not (form.fields or form.verb == "publier")
        ):
            return
        self._draft.fields = self._draft.fields | form.fields
        try:
            request = request_of(self._games[self._draft.game], self._draft.fields, self._name)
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
            names = [file.title or name for name, file in self._games.items()]
            return self._reply(tx, Outcome.REFUSED, "which_kind", games=names)
        publishes = self._plan and verb == "publier" and draft.previewed and not self._form.fields
        if verb == "annuler" or publishes:
            tx.execute(delete(DraftRow).filter_by(forum=draft.forum, organiser=draft.organiser))
        if verb == "annuler":
            return self._reply(tx, Outcome.ACCEPTED, "abandoned")
        if self._plan and publishes:
            game = opening.create(tx, self._context, self._plan)
            return self._reply(tx, Outcome.ACCEPTED, "published", ref=game.ref, title=game.title)
        # A key that is unknown must not come back with every later correction.
        file = self._games[draft.game]
        known = (*OWN_FIELDS, *game_type(file.game).options_type.model_fields)
        draft.fields = {key: value for key, value in draft.fields.items() if key in known}
        draft.previewed = self._plan is not None
        tx.merge(draft)
        if self._plan:
            preview = preview_of(tx, self._context, self._plan)
            preview["tableau"] = plain(preview["tableau"])
            return self._reply(tx, Outcome.ACCEPTED, "preview", **preview)
        outcome = Outcome.ACCEPTED if verb == "ouvrir" and not self._error else Outcome.REFUSED
        return self._reply(
            tx,
            outcome,
            "form",
            error=self._error,
            fresh=verb == "ouvrir",
            **_blank_form(draft, file),
        )

    def _new_draft(self) -> DraftRow:
        context, game = self._context, self._form.game
        with context.db.reading() as tx:
            fields = blank_fields(tx, context, self._games[game], self._name)
        return DraftRow(
            forum=context.name, organiser=self._author, game=game, fields=fields, previewed=False
        )

    def _reply(self, tx: Session, outcome: Outcome, block: str, **data: Any) -> Outcome:
        notice = Notice(to=self._author, kind=Kind.SECRET, template=f"opening#{block}", data=data)
        rate_limits.reply(tx, self._context, self._pm, notice, fruitful=outcome is Outcome.ACCEPTED)
        return outcome


def _blank_form(draft: DraftRow, file: GameFile) -> dict[str, Any]:
    model = game_type(file.game).options_type
    legend = {name: option.description or "" for name, option in model.model_fields.items()}
    for name, table in model.tables().items():
        for row, figure in list(table.usual.items())[:1]:
            legend[name] += f" (écrivez ce qui change, comme « {row} = {figure} »)"
    return {
        "fields": sorted(map(list, draft.fields.items()), key=lambda field: field[0] == SPEECH),
        "legend": {name: legend[name] for name in adjustable(file)},
    }
