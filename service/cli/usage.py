"""Typer's own words in French: its usage errors, and the labels of its help."""

import gettext
import re
from string import Formatter

import typer

from parsers.errors import DOMAIN, Explained, Translated, Wording, _, clause, locale_folder
from service.language import speaks_french

# Typer builds most of these without gettext, so they are recognised once built.
_ERRORS = (
    _("Missing argument {name}."),
    _("Missing option {name}."),
    _("Missing command."),
    _("No such option: {name} (Possible options: {others})"),
    _("No such option: {name}"),
    _("No such command {name}. Did you mean {others}?"),
    _("No such command {name}."),
    _("Got unexpected extra argument(s) ({extra})"),
    _("Option {name} requires an argument."),
    _("Option {name} does not take a value."),
    _("Invalid value for {name}: Input should be greater than or equal to {least}"),
    _("Invalid value for {name}: Input should be less than or equal to {most}"),
    _("Invalid value for {name}: Input should be a valid integer{detail}"),
    _("Invalid value for {name}: Input should be a valid number{detail}"),
    _("Invalid value for {name}: {cause}"),
)
# Those that it does ask gettext for, named here so that they stay in the catalogue.
_LABELS = (_("Commands"), _("required"), _("default: {default}"), _("env var: {var}"))


def translate_help() -> None:
    if speaks_french():
        gettext.bindtextdomain(DOMAIN, locale_folder())
        gettext.textdomain(DOMAIN)


def misuse(error: typer.TyperException) -> Explained:
    context = getattr(error, "ctx", None)
    ask = f"{context.command_path if context else 'heraut'} --help"
    cause = clause(_recognised(error.format_message()))
    return Explained(_("Wrong usage ({cause}); see `{ask}`.", cause=cause, ask=ask))


def _recognised(message: str) -> Wording:
    for known in _ERRORS:
        if found := re.fullmatch(_pattern(known), message, re.DOTALL):
            return known.given(**found.groupdict())
    return _("{cause}.", cause=message)


def _pattern(known: Translated) -> str:
    parts = Formatter().parse(known.message)
    return "".join(
        re.escape(text) + (f"(?P<{name}>.*)" if name else "") for text, name, *_spec in parts
    )
