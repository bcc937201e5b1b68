"""What MyBB writes into every theme."""

import re

from parsers.pages.structure.signs import Signs

SIGNS = Signs(
    anchor=re.compile(r"(?:post_|pid_?|post_meta_)([0-9]{1,12})"),
    button=re.compile(r"^newreply\.php\?tid=\d+&replyto=([0-9]{1,12})"),
    member=re.compile(
        r"action=(?:profile|send|finduser)&uid=([0-9]{1,12})|\buser-([0-9]{1,12})\.html"
    ),
    bodies=("pid", "post_body"),
    names=frozenset({"largetext"}),
)
