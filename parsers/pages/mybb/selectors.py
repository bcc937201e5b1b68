"""Where things are on a page. All that depends on the theme is here."""

import re
from dataclasses import dataclass

from parsers.pages.markup import BOT_WALL, CAPTCHA_WIDGET
from parsers.pages.structure.signs import Signs


@dataclass(frozen=True)
class Selectors:
    # Any page
    logout: str = 'a[href*="action=logout"]'
    login: str = 'a[href*="action=login"], input[value=do_login]'
    clock: str = "#current_time"
    pm_counts: str = 'a[href$="private.php"]'
    pm_alert: str = "#pm_notice"
    breadcrumb: str = ".navigation, .breadcrumb"
    page_name: str = ".active"
    current_page: str = ".pagination_current"
    next_page: str = ".pagination_next"
    notice: str = "td.trow1"
    # Taken off before anything is read: members' links and pictures in signatures, profile
    # fields and reviews, and the breadcrumb's own page numbers.
    ignored: str = ".signature, .mycode_url, .mycode_email, .mycode_img, .pagination_breadcrumb"

    # A post or a PM
    post: str = "div[id^=post_], table[id^=post_], article[id^=post_]"
    body: str = ".post_body, div[id^=pid_]"
    not_typed: str = ".codeblock > .title"
    code: str = ".codeblock"
    joining_rule: str = "hr"
    author: str = ".post_author"
    name: str = ".largetext"
    author_buttons: str = "a.postbit_find, a.postbit_pm"
    date: str = ".post_date"
    edited: str = ".edited_post"
    rank: str = 'a[href*="#pid"]'
    deleted: str = ".deleted_post_hidden, .deleted_post"
    unapproved: str = ".unapproved_post"
    pm_buttons: str = 'a[href*="private.php?"][href*="pmid="]'

    # Attachments. No MyCode gives this class, or a link with a title.
    attached_picture: str = "img.attachment"
    attached_file: str = 'a[href*="attachment.php?aid="][title]'

    # A topic
    topic_link: str = 'a[href*="newreply.php?tid="], a[href*="printthread.php?tid="]'
    lock: str = ".closed_button"

    # A section
    topic_list: str = 'a[href*="sortby=lastpost"], select[name=sortby]'
    row: str = "tr, .inline_row"
    row_title: str = "span[id^=tid_]"
    row_starter: str = ".author a"
    row_replies: str = 'a[href*="action=whoposted"], a[onclick*=whoPosted]'
    row_closed: str = "span[class*=closefolder], span[class*=movefolder]"

    # A folder of PMs
    folder: str = "form[name=pmForm]"
    pm_link: str = 'a[href*="action=read"]'
    pm_checkbox: str = "input[type=checkbox][name^=check]"
    space_used: str = ".pmspace_used"

    # Forms
    login_form: str = "form:has(input[value=do_login]):has(input[name=password])"
    section_password: str = "input[name=pwverify]"
    posting_form: str = "form[name=input]"
    file_field: str = "input[type=file]"
    complaint: str = "div.error li"
    warning: str = ".red_alert"
    captcha: str = f"input[name=imagehash], {CAPTCHA_WIDGET}"
    bot_wall: str = BOT_WALL


DEFAULT = Selectors()


# What MyBB writes into every theme.

SIGNS = Signs(
    anchor=re.compile(r"(?:post_|pid_?|post_meta_)([0-9]{1,12})"),
    button=re.compile(r"^newreply\.php\?tid=\d+&replyto=([0-9]{1,12})"),
    member=re.compile(
        r"action=(?:profile|send|finduser)&uid=([0-9]{1,12})|\buser-([0-9]{1,12})\.html"
    ),
    bodies=("pid", "post_body"),
    names=frozenset({"largetext"}),
)
