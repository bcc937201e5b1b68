"""Where things are on a page. All that depends on the theme is here.

Links and form fields come from phpBB's code, not from its templates, so they are preferred.
"""

import re
from dataclasses import dataclass

from parsers.pages.markup import BOT_WALL, CAPTCHA_WIDGET
from parsers.pages.structure.signs import Signs


@dataclass(frozen=True)
class FormSelectors:
    """Each form is known by a field that it holds. Descendants of phpBB 2 keep most."""

    login_field: str = "input[name=password]"
    posting_field: str = "textarea[name=message]"
    folder_field: str = "input[name=deleteall], button[name=deleteall], select[name=msgdays]"
    confirm_field: str = "input[name=confirm], button[name=confirm]"
    complaint: str = "td[align=center] > .gen, .error"
    captcha: str = f"input[name=confirm_code], {CAPTCHA_WIDGET}"
    bot_wall: str = BOT_WALL


@dataclass(frozen=True)
class Selectors(FormSelectors):
    # Any page
    logout_link: str = 'a[href*="logout="]'
    inbox_link: str = 'a[href*="folder=inbox"]'
    page_link: str = 'a[href*="start="]'
    notice: str = "td.row1 td[align=center] > .gen"
    zone: str = ".gensmall"

    # A post or a PM. An inline `body` runs on to the end of its cell, since quotes close it.
    anchor: str = "a[name], a[id], div.post"
    name: str = ".name, .pname, .author strong, a[name] + b, a[name] + strong"
    author_link: str = 'a[href*="mode=viewprofile"], a[href*="privmsg.php?mode=post"]'
    date: str = ".postdetails, .postdate, .author"
    body: str = ".postbody, .post .content"
    quote: str = ".quote, .quotediv, .quotecontent, blockquote"
    code: str = ".code, .codediv, .codecontent, .codebox code"
    smiley: str = 'img[src*="/smiles/"], img[src*="/smilies/"], img[alt][src*="/icon_"]'
    not_typed: str = ".gensmall, .signature, .quotetitle, .codetitle, .attachtable, textarea"
    pm_heading: str = "tr, dl, p, li, .row"
    pm_subject: str = ".postbody h3"

    # A topic
    topic_title: str = "a.maintitle[href*=viewtopic], h1 a[href*=viewtopic], h2 a[href*=viewtopic]"
    new_topic_link: str = 'a[href*="mode=newtopic"]'
    reply_link: str = 'a[href*="mode=reply"]'
    lock: str = 'a[href*="mode=reply"] img[src*="locked"]'

    # A section or a folder of PMs
    row: str = "tr, li, .row"
    row_title: str = "a.topictitle, .topictitle a"
    row_replies: str = "td, dd, span, div"
    pm_checkbox: str = 'input[name^="mark["]'
    pm_link: str = 'a[href*="mode=read"]'


# What phpBB 2 writes into every theme.

SIGNS = Signs(
    anchor=re.compile(r"p?([0-9]{1,12})"),
    button=re.compile(r"^[./]*posting\.php\?mode=quote&p=([0-9]{1,12})"),
    member=re.compile(r"(?:mode=viewprofile|privmsg\.php\?mode=post)&u=([0-9]{1,12})"),
    bodies=("postbody", "content"),
    names=frozenset({"name"}),
)
