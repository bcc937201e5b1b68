"""HTML forms, read as a browser would send them back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bs4 import Tag

from parsers.pages.markup import attribute, first, label, select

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
