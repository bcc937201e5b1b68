"""Where things are on a page. All that depends on the theme is here.

Each default lists what the stock themes use, and the first match on the page counts.
"""

import re
from dataclasses import dataclass

from parsers.pages.phpbb2.selectors import FormSelectors
from parsers.pages.structure.signs import Signs


def _cell(row: int) -> str:
    """In the phpBB2 theme, a PM's heading is a table of labels and values."""
    return f"form > .forumline tr:nth-child({row}) > td.row2:nth-child(2)"


@dataclass(frozen=True)
class Selectors(FormSelectors):
    # Any page
    canonical: str = "link[rel=canonical]"
    structured_data: str = 'script[type="application/ld+json"]'
    unread_pms: str = "#i_icon_mini_new_message, .toread-message"
    notice: str = (
        "table.forumline:has(th.thHead) td.row1 span.gen, .panel h1.page-title + p, p.message, "
        ".box-content > .msg, "
        "#wrap > .block:not(.block ~ *, :has(~ .block)) > .block-header + .block-content"
    )

    # A post, whose class `post--ID` gives its id. Members' markup is in `body` and `asides`.
    post: str = '[class*="post--"]'
    body: str = (
        ".content, .post_message, .post-content, td > div.postbody, .entry-content > div, "
        ".post-entry > div:not(.entry-content)"
    )
    asides: str = (
        ".signature_div, .sig-content, .post-signature, .edited-message, .vote, .fa_like_div, "
        ".poster-profile, .postprofile-info, .postprofile-details > dd, .user-info, "
        ".postprofile > dl > dd:not(:last-child), .post-author-details, .post-author-rpg, "
        ".post_userinfo"
    )
    name: str = (
        "span.name > strong, .author > a, .postprofile-name, .postprofile-details > dt, "
        ".postprofile dt > strong, h4.username, .post-author-name, .post_pseudo"
    )
    # Where the name is no link: a `data-id`, or a link to the profile or to a new PM.
    author_id: str = ".postprofile-avatar[data-id], a:has(> img.i_icon_pm)"
    # The date ends it, and in `byline` the name comes first.
    date: str = ".topic-date, .post-date, time, .posthead h2, td > span.postdetails"
    byline: str = ".author"
    not_typed: str = (
        ":is(.codebox, .spoiler, .hidecode) > dt, .codebox > p, .spoiler_closed, .attachbox"
    )
    smiley: str = 'img[longdesc], img[src*="/smiles/"]'
    code: str = "dl.codebox > dd.code, dl.codebox > dd:not(.quote) > :is(code, pre)"
    # It holds a quote, unless it holds `code`.
    box: str = "dl.codebox:not(.spoiler, .hidecode)"
    # Only where it stands beside the author's text: AwesomeBB's could have been typed.
    attach_box: str = ":is(.content, .postbody, .entry-content > div, .post-entry) > .attachbox"
    attached_link: str = "a.postlink"

    # A topic
    topic_title: str = "h1.page-title, h1.cattitle, .topic-header h1, .paged-head h1, .maintitle h1"
    breadcrumb: str = "a.nav, .crumbs a, #navstrip a, #breadcrumbs a"
    reply_link: str = 'a[href*="mode=reply"]'

    # A section or a folder of PMs
    row: str = "li.row, tr, .posts-section, .notification-row"
    row_title: str = "a.topictitle, .posts-description h3 a, .notification-title a"
    row_replies: str = (
        "dd.posts, td.tc2, .posts-statistics-replies, td.row2 > span.postdetails, td.row2.centered"
    )
    row_date: str = "td > span.postdetails, dt em, td:has(> a.topictitle), .notification-date"
    pm_checkbox: str = "input[type=checkbox][name^=mark]"
    folder_gauge: str = (
        "table.bodyline span.gensmall, form[name=privmsg_list] "
        ":is(.left-box, .paged-head .paging, .subtitle, .block-header)"
    )

    # One PM
    pm: str = "form[action*=privmsg]:not([name])"
    pm_body: str = ".content, .entry-content, .post-entry, td > div.postbody"
    pm_sender: str = (
        f"{_cell(2)}, .postprofile dt, .postprofile-head, span.username, "
        ".block-post-footer-details > :is(a, span):first-child:has(+ a, + span)"
    )
    pm_subject: str = f"{_cell(5)}, .postbody > .h3, .block-content > h2"
    # The date ends it. With no `pm_subject`, the rest is the subject.
    pm_date: str = (
        f"{_cell(4)}, .author, .posthead h2, .postbody-head h3, .block-post-footer-details"
    )

    # The list of members, where a name is no link
    member_card: str = ".member"
    member_name: str = ".membername"

    # Forms, each by a field that it holds
    posting_field: str = "form[name=post] textarea[name=message]"
    folder_field: str = "form[name=privmsg_list] [name=delete]"
    member_field: str = "form[action*=memberlist] [name=username]"
    complaint: str = (
        ".block-error, .errorwrap p, :is(#preview, .main-content) p.center, "
        "table.forumline td td.row1 > span.gen"
    )


# What Forumactif writes into every theme.

SIGNS = Signs(
    anchor=re.compile(r"(?:p|post--|profile|sig)?([0-9]{1,12})"),
    button=re.compile(r"^/post\?p=([0-9]{1,12})&mode=quote"),
    member=re.compile(
        r"^(?:(?:https?:)?//[^/]+)?/(?:u([0-9]{1,12})(?:[?#]|$)|privmsg\?mode=post&u=([0-9]{1,12}))"
    ),
    bodies=("content", "post-entry", "post_message", "postbody"),
    names=frozenset({"usr_grp_clr"}),
)
