"""A PM that is for no game: `ma fiche`, `classement`, `règles`, `veiller`, `ouvrir palmarès`."""

from typing import Any, Self

from pydantic_core import to_jsonable_python
from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from parsers.errors import Invalid
from parsers.moves.requests import Asked, Request, read_request
from service.forums.errors import Unavailable, is_forum_wide
from service.rules.catalog import FETE, stored_type
from service.rules.core.handling import Outcome
from service.rules.core.notices import Kind, Notice
from service.store.tables import GameRow, MessageRow
from service.worker.admin import dice_tables, forms, opening
from service.worker.community import pages, seasons, sheets
from service.worker.forum_context import ForumContext
from service.worker.referee import rate_limits, routing
from service.worker.send import outbox

_OF_ORGANISERS = (Asked.WATCH, Asked.HALL_OF_FAME)
_MOST_LISTED = 20


class MemberRequest:
    """`look_up` asks the forum, then `answer` writes."""

    def __init__(
        self, context: ForumContext, pm: MessageRow, request: Request, *, organiser: bool
    ) -> None:
        self._context = context
        self._pm = pm
        self._request = request
        self._is_allowed = organiser or request.asked not in _OF_ORGANISERS
        self._plan: opening.Plan | None = None
        self._section: int | None = None
        self._error = ""

    @classmethod
    def claiming(
        cls, tx: Session, context: ForumContext, pm: MessageRow, *, organiser: bool
    ) -> Self | None:
        address = routing.address_of(tx, pm)
        # It may be the answer to a secret question.
        if any(game.summary.get("takes_any_pm") for game in address.games):
            return None
        request = read_request(pm.text) or read_request(address.text)
        is_a_move = request and request.asked is Asked.WATCH and not organiser
        return cls(context, pm, request, organiser=organiser) if request and not is_a_move else None

    def look_up(self) -> None:
        if self._request.asked not in _OF_ORGANISERS or not self._is_allowed:
            return
        context, place = self._context, self._request.place
        try:
            if self._request.asked is Asked.HALL_OF_FAME:
                with context.db.reading() as tx:
                    section = forms.section_in(place or forms.usual_section(tx, context))
                self._section = seasons.check_hall(context, section)
            else:
                wanted = dice_tables.request_for(context, place, self._pm.author)
                self._plan = dice_tables.check(context, wanted)
        except (Invalid, Unavailable) as error:
            if is_forum_wide(error):
                raise
            self._error = error.french

    def answer(self, tx: Session) -> Outcome:
        if not self._is_allowed:
            return self._reply(tx, Outcome.REFUSED, "opening#not_an_organiser")
        if self._error:
            return self._reply(tx, Outcome.REFUSED, "community#not_opened", error=self._error)
        if self._plan:
            opening.create(tx, self._context, self._plan)  # its briefing answers him
            return Outcome.ACCEPTED
        if self._section is not None:
            seasons.open_hall(tx, self._context, self._section)
            return self._reply(tx, Outcome.ACCEPTED, "community#hall_opened", section=self._section)
        views = {Asked.SHEET: self._sheet, Asked.RANKING: self._ranking, Asked.RULES: self._rules}
        block = f"community#{self._request.asked.name.lower()}_asked"
        return self._reply(tx, Outcome.ACCEPTED, block, **views[self._request.asked](tx))

    def _sheet(self, tx: Session) -> dict[str, Any]:
        member, forum = self._pm.author_id or 0, self._context.name
        character = sheets.of_forum(tx, forum).get(member)
        untold = set(tx.scalars(select(GameRow.id).where(outbox.has_unposted_result())))
        games = select(GameRow).filter_by(forum=forum).options(undefer(GameRow.summary))
        found = tx.scalars(games.where(GameRow.game != FETE).order_by(GameRow.id.desc()))
        his = [game for game in found if member in game.summary["members"]]
        played = [
            {
                "title": game.title,
                "tableau": game.tableau_post,
                "running": game.finished_at is None or game.id in untold,
                "prizes": [] if game.id in untold else _prizes(game, member),
            }
            for game in his
        ]
        listed = [one for n, one in enumerate(played) if n < _MOST_LISTED or one["prizes"]]
        sheet = character and character.sheet.model_dump()
        return {"sheet": sheet, "games": listed, "others": len(played) - len(listed)}

    def _ranking(self, tx: Session) -> dict[str, Any]:
        found = seasons.of_forum(tx, self._context.name)
        own = next((p for p in found[-1].overall if p.member == self._pm.author_id), None)
        post = pages.post_of(tx, self._context.name, pages.HALL_OF_FAME)
        return seasons.view(found, _MOST_LISTED) | {"own": own, "post": post}

    def _rules(self, tx: Session) -> dict[str, Any]:
        running = [game for game in routing.recent_games(tx, self._pm) if not game.finished_at]
        his = [game for game in running if routing.is_senders(game, self._pm)]
        games = routing.address_of(tx, self._pm).games or his or running
        return {
            "games": [
                {"title": game.title, "tableau": game.tableau_post, **pages.rules_of(tx, game)}
                for game in games
            ],
            "common": pages.post_of(tx, self._context.name, pages.COMMON_RULES),
        }

    def _reply(self, tx: Session, outcome: Outcome, template: str, **data: Any) -> Outcome:
        member, data = self._pm.author_id or 0, to_jsonable_python(data)
        notice = Notice(to=member, kind=Kind.REFUSAL, template=template, data=data, slot=template)
        rate_limits.reply(tx, self._context, self._pm, notice)
        return outcome


def _prizes(game: GameRow, member: int) -> list[str]:
    name, label = game.summary["names"][str(member)], stored_type(game.game).label
    return [label(prize) for prize, names in game.summary["winners"].items() if name in names]
