"""What phpBB 2 writes into every theme."""

import re

from parsers.pages.structure.signs import Signs

SIGNS = Signs(
    anchor=re.compile(r"p?([0-9]{1,12})"),
    button=re.compile(r"^[./]*posting\.php\?mode=quote&p=([0-9]{1,12})"),
    member=re.compile(r"(?:mode=viewprofile|privmsg\.php\?mode=post)&u=([0-9]{1,12})"),
    bodies=("postbody", "content"),
    names=frozenset({"name"}),
)
