"""What every view needs: who is asking, numbers from the address, tokens, paging, templates."""

from dataclasses import dataclass
from datetime import datetime
from typing import NoReturn, cast

from flask import Response, abort, g, request
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from service.practice.forum.bbcode import lay_out, to_html
from service.practice.forum.board import Board
from service.practice.forum.records import Login, Member, Refusal

STALE_FORM = "Ce formulaire a vieilli, ou vous l’avez renvoyé trop vite : recommencez."
_MONTHS = (
    *("janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre"),
    *("octobre", "novembre", "décembre"),
)

_TEMPLATES = Environment(
    loader=PackageLoader("templates", "practice"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["bbcode"] = lambda *arguments: Markup(to_html(*arguments))
_TEMPLATES.filters["lay_out"] = lay_out


@dataclass
class Visitor:
    board: Board
    login: Login

    @property
    def member(self) -> Member | None:
        return self.board.members.get(self.login.member)

    def date(self, time: datetime) -> str:
        """To the minute, unless the member asked for ISO 8601."""
        local = time.astimezone(self.board.timezone)
        if self.member is not None and self.member.iso_dates:
            return local.isoformat()
        day = "1er" if local.day == 1 else local.day
        hour = f"{local.hour}\u00a0h\u00a0{local:%M}"
        return f"{day} {_MONTHS[local.month - 1]} {local.year} à {hour}"

    def token_fields(self, form: str) -> dict[str, str]:
        issued = int(self.board.now().timestamp())
        token = self.board.logins.token(self.login, form, issued)
        return {"creation_time": str(issued), "form_token": token}

    def check_token(self, form: str) -> None:
        issued, token = number("creation_time"), request.form.get("form_token", "")
        if not self.board.logins.accepts(self.login, form, issued, token, self.board.now()):
            raise Refusal(STALE_FORM)

    def check_flood(self, member: Member) -> None:
        """Posts and PMs share one interval."""
        if member.last_write is not None:
            waited = (self.board.now() - member.last_write).total_seconds()
            if waited < self.board.flood_interval:
                raise Refusal("Vous venez d’écrire : laissez sécher l’encre quelques secondes.")


def visitor() -> Visitor:
    return cast(Visitor, g.visitor)


def number(name: str, default: int = 0) -> int:
    return request.values.get(name, default, type=int)


def render(template: str, status: int = 200, **context: object) -> Response:
    who = visitor()
    html = _TEMPLATES.get_template(template).render(
        visitor=who,
        board=who.board,
        me=who.member,
        root=request.url_root,
        base=request.script_root,
        **context,
    )
    return Response(html, status)


def notice(text: str, then: str) -> Response:
    """Success: the page moves on by itself."""
    return render("notice.html", text=text, then=then)


def refuse(text: str, status: int = 200) -> NoReturn:
    abort(render("notice.html", status, text=text, then=None))


@dataclass(frozen=True)
class Pager:
    """Any offset is valid, and one past the end gives the last page."""

    address: str
    total: int
    size: int
    start: int

    @classmethod
    def at(cls, start: int, address: str, total: int, size: int) -> "Pager":
        if start >= total:
            start = (total - 1) // size * size
        return cls(address, total, size, max(start, 0))

    @property
    def window(self) -> slice:
        return slice(self.start, self.start + self.size)

    @property
    def current(self) -> int:
        return self.start // self.size + 1

    @property
    def numbers(self) -> list[int]:
        """The pages worth a link: both ends, and the neighbours of this one."""
        last = (self.total - 1) // self.size + 1
        near = {1, *range(self.current - 2, self.current + 3), last}
        return sorted(page for page in near if 1 <= page <= last) if last > 1 else []

    def link(self, page: int) -> str:
        return self.from_offset((page - 1) * self.size)

    def from_offset(self, start: int) -> str:
        return f"{self.address}&start={start}" if start else self.address
