"""What Forumactif writes into every theme."""

import re

from parsers.pages.structure.signs import Signs

SIGNS = Signs(
    anchor=re.compile(r"(?:p|post--|profile|sig)?([0-9]{1,12})"),
    button=re.compile(r"^/post\?p=([0-9]{1,12})&mode=quote"),
    member=re.compile(
        r"^(?:(?:https?:)?//[^/]+)?/(?:u([0-9]{1,12})(?:[?#]|$)|privmsg\?mode=post&u=([0-9]{1,12}))"
    ),
    bodies=("content", "post-entry", "post_message", "postbody"),
    names=frozenset({"usr_grp_clr"}),
)
