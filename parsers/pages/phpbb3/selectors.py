"""Where things are on a page. All that depends on the style is here."""

import re
from dataclasses import dataclass

from parsers.pages.markup import BOT_WALL, CAPTCHA_WIDGET
from parsers.pages.structure.signs import Signs


@dataclass(frozen=True)
class Selectors:
    # Any page
    canonical: str = "link[rel=canonical]"
    message_box: str = "div#message, section#message"
    pagination: str = ".pagination"
    next_page: str = "a[rel=next]"
    profile_link: str = 'a[href*="mode=viewprofile"]'
    unread_pms: str = 'a[href*="i=pm"] .badge, a[href*="i=ucp_pm"] .badge'

    # A post or a PM. A member's markup shows only in `body`, `asides` and `attach_box`.
    post: str = ".post"
    body: str = ".content"
    asides: str = ".signature, .notice"
    not_typed: str = (
        ".codebox > p, .codebox > dt, .inline-attachment, .attachbox, .quotetitle, .quotecontent"
    )
    byline: str = ".author"
    profile: str = ".postprofile"
    name: str = ".username, .username-coloured"
    member_details: str = ".profile-posts, .profile-joined"
    time: str = "time[datetime]"
    unapproved: str = ".post-notice.unapproved"
    pm_subject: str = ".postbody h3"

    # Attachments. No BBCode gives `attached_file`, so that only the forum can have written it.
    attach_box: str = ".attachbox"
    inline_attachment: str = ".inline-attachment"
    attached_file: str = "dl.file > dt, dl.thumbnail > dt"
    attached_picture: str = 'img[src*="download/file.php?"]'
    attached_link: str = 'a[href*="download/file.php?"]'

    # A topic
    topic_title: str = ".topic-title a, h2 a[href*=viewtopic], h1 a[href*=viewtopic]"
    breadcrumb: str = ".breadcrumbs a[href*=viewforum], .jumpbox-return a[href*=viewforum]"
    lock: str = 'a[href*="mode=reply"] .fa-lock, a.locked-icon'

    # A section or a folder of PMs
    row: str = "li.row"
    row_title: str = "a.topictitle"
    row_starter: str = ".topic-poster a.username, .topic-poster a.username-coloured"
    row_replies: str = ".posts"
    row_last_post: str = ".lastpost a[href*=viewtopic]"
    folder: str = "form#viewfolder"
    pm_checkbox: str = "input[name^=marked_msg_id]"
    release_link: str = 'a[href*="release=1"]'

    # A member's profile
    profile_name: str = "#viewprofile .details dd > span"
    profile_group: str = "select[name=g] option"

    # What the account may do
    stated_rights: str = ".permissions strong"
    folder_status: str = "form#viewfolder .inner > p"
    built_in_group: str = "form#ucp input[name=selected][disabled]"
    # On the index: the control panel's pages have no link for moderators.
    staff_link: str = 'a[href*="mcp.php"], a[href*="adm/index.php"]'
    admin_link: str = 'a[href*="adm/index.php"]'
    # Not a notification, which leads to one PM and outlives the inbox.
    mail_link: str = 'a:is([href*="i=pm"], [href*="i=ucp_pm"]):not([href*="&p="])'
    sorting_rule: str = "input[name^=delete_rule]"
    full_folder_action: str = "input[name=full_action][checked]"
    bbcode_controls: str = "input[name=disable_bbcode], #format-buttons"

    # Forms
    login_form: str = "form#login"
    section_password_form: str = "form#login_forum"
    posting_form: str = "form:is(#postform, [name=postform])"
    preferences_form: str = "form#ucp"
    confirm_form: str = "form#confirm"
    complaint: str = "p.error, div.error"
    captcha: str = f"input[name=confirm_code], input[name=qa_answer], .captcha, {CAPTCHA_WIDGET}"
    bot_wall: str = BOT_WALL


PROSILVER = Selectors()


# What phpBB 3 writes into every theme.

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
