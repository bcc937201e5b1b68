"""What the pages of every engine share, their forms included."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bs4 import Tag

from parsers.errors import Wording, _
from parsers.pages.markup import attribute, first, label, parse, select
from parsers.pages.model import PageNotUnderstood
from parsers.pages.structure.signs import Signs

# What the pages of every engine share.

_REFRESH_TARGET = re.compile(r"url\s*=\s*['\"]?([^'\"\s]+)", re.IGNORECASE)


class BasePage(ABC):
    """Members' markup is cut out of `frame`, so that it cannot pass for the forum's."""

    html: bytes
    frame: Tag
    signs: Signs
    # That in which its forms are sent back.
    charset = "utf-8"

    @property
    @abstractmethod
    def notice(self) -> str | None:
        """The forum's words, when the page is nothing but a notice or a refusal."""

    @property
    @abstractmethod
    def unread_pms(self) -> int: ...

    @property
    def refreshes_to(self) -> str | None:
        """Where the page leads by itself, as notices of success do."""
        metas = select(self.frame, "meta[http-equiv=refresh i]")
        targets = (_REFRESH_TARGET.search(attribute(meta, "content")) for meta in metas)
        return next((target[1] for target in targets if target), None)

    def whole_tree(self) -> Tag:
        """Afresh, with nothing cut out."""
        return parse(self.html)

    def has(self, css: str) -> bool:
        return first(self.frame, css) is not None

    def is_not(self, wording: Wording, selector: str = "") -> PageNotUnderstood:
        """The error for a page that should have been `wording`, with the likeliest cause."""
        if self.notice is not None:
            return PageNotUnderstood(
                _(
                    'The forum shows "{notice}" instead of {wording}; check in a browser that '
                    "the account can open that page.",
                    notice=self.notice,
                    wording=wording,
                )
            )
        if self._asks_to_log_in():
            return PageNotUnderstood(
                _(
                    "The forum shows its login form instead of {wording}; log in and load it "
                    "again.",
                    wording=wording,
                )
            )
        setting = f"selectors.{selector}" if selector else "selectors"
        return self._unknown_theme(wording, setting)

    @abstractmethod
    def _asks_to_log_in(self) -> bool: ...

    @abstractmethod
    def _unknown_theme(self, wording: Wording, setting: str) -> PageNotUnderstood: ...


# HTML forms, read as a browser would send them back.

# By the name of a field. None leaves it out.
Values = Mapping[str, str | Sequence[str] | None]

_NEVER_SENT = {"button", "file", "image", "reset"}


@dataclass(frozen=True)
class Form:
    """`fields` hold tokens and session ids, hence no repr. Of two namesakes, the last counts.

    `lists` has every value of the hidden fields that PHP reads as lists, such as `auth[]`.
    """

    action: str = field(repr=False)
    fields: Mapping[str, str] = field(repr=False)
    buttons: Mapping[str, str]
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)
    is_multipart: bool = False
    # For each menu, its labels by value.
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict, repr=False)

    def submission(self, button: str, values: Values) -> dict[str, str | Sequence[str]]:
        """Every field, changed by `values`, and the one button pressed."""
        merged = {**self.fields, **self.lists, **values, button: self.buttons.get(button) or button}
        return {name: value for name, value in merged.items() if value is not None}


@dataclass(frozen=True)
class FormPage:
    """`complaint` is why the form came back: a translated sentence, as forums have no codes."""

    form: Form
    complaint: str
    captcha: bool
    complaint_has_link: bool = False


def read_form(form: Tag) -> Form:
    fields, buttons = {}, {}
    lists: dict[str, list[str]] = {}
    choices: dict[str, dict[str, str]] = {}
    for control in select(form, "input, textarea, select, button"):
        name, value = attribute(control, "name"), attribute(control, "value")
        kind = attribute(control, "type").lower() or ("submit" if control.name == "button" else "")
        if not name or kind in _NEVER_SENT or control.has_attr("disabled"):
            continue
        if kind == "submit":
            buttons[name] = value
        elif kind in ("checkbox", "radio"):
            if control.has_attr("checked"):
                fields[name] = value or "on"
        elif control.name == "textarea":
            fields[name] = control.get_text()
        elif control.name == "select":
            options = select(control, "option")
            choices[name] = {attribute(one, "value"): label(one) for one in options}
            if option := first(control, "option[selected]", "option"):
                fields[name] = str(option.get("value", option.get_text()))
        else:
            fields[name] = value
            if kind == "hidden" and name.endswith("[]"):
                lists.setdefault(name, []).append(value)
    is_multipart = attribute(form, "enctype").lower() == "multipart/form-data"
    return Form(attribute(form, "action"), fields, buttons, lists, is_multipart, choices)
