"""What phpBB 3 writes into every theme."""

import re

from parsers.pages.structure.signs import Signs

SIGNS = Signs(
    anchor=re.compile(r"(?:p|post_content|profile|sig)([0-9]{1,12})"),
    button=re.compile(r"^[./]*posting\.php\?mode=quote&(?:f=\d+&)?p=([0-9]{1,12})"),
    member=re.compile(
        r"(?:mode=viewprofile|mode=compose)\b.*?[&;]u=([0-9]{1,12})"
        # As the extensions that rewrite addresses spell it.
        r"|(?:[/-]u|\b(?:member|membre|user|utilisateur)s?[-/]?)([0-9]{1,12})(?:/|\.html?)?(?:[?#]|$)"
    ),
    bodies=("content", "postbody"),
    names=frozenset({"username-coloured", "postauthor", "username"}),
)
