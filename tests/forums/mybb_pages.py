"""Small pages in MyBB's manner, and as much of its MyCode as the tests use."""

import re
from dataclasses import dataclass
from datetime import timedelta, timezone, tzinfo

SMILIES = {":)": "smile", ";)": "wink", ":D": "biggrin", ":s": "confused", ":cool:": "cool"}
STYLES = {"b": "font-weight: bold", "i": "font-style: italic", "u": "text-decoration: underline"}
LINK = '<a href="{}" target="_blank" class="mycode_url">{}</a>'


def escape(text):
    """Decimal references pass."""
    text = re.sub(r"&(?!#\d+;)", "&amp;", text)
    return text.replace("<", "&lt;").replace(">", "&gt;")


def quoted(text):
    return escape(text).replace('"', "&quot;")


def mycode(text, *, smilies=True, images=True):
    """Each tag is replaced on its own, so that tags which cross in the text cross on the page."""
    parts = re.split(r"(?s)\[code\](.*?)\[/code\]\n?", text)
    html = "\0".join(map(escape, parts[::2]))
    if smilies:
        codes = "|".join(map(re.escape, SMILIES))
        html = re.sub(rf"https?://\S*|&(?:amp|lt|gt);|({codes})", _smiley, html)
    quote = r"(?s)\[quote(=[^\]]*)?\]((?:(?!\[quote).)*?)\[/quote\]\n?"
    while re.search(quote, html):
        html = re.sub(quote, r"<blockquote><cite>Citation \1</cite>\2</blockquote>", html)
    shown = r'<img src="\1" class="mycode_img">' if images else "[Image: " + _link(r"\1") + "]"
    rules = [
        (r"\[img\](https?://[^<\"]+?)\[/img\]", shown),
        *((rf"\[{t}\](.*?)\[/{t}\]", rf'<span style="{s}">\1</span>') for t, s in STYLES.items()),
        (r"\[s\](.*?)\[/s\]", r'<span style="text-decoration: line-through">\1</span>'),
        (r"\[hr\]\n?", '<hr class="mycode_hr">'),
        (r"\(c\)", "&copy;"),
        (r"\[url=([^\"<\]]+)\](.+?)\[/url\]", LINK.format(r"\1", r"\2")),
        *[(r"\[(color|size)=([#\w-]+)\](.*?)\[/\1\]", r'<span title="\2">\3</span>')] * 2,
        (r"\s?\[list(?:=1)?\]\s*(.*?)\[/list\]\n?", r"<ul>\1</ul>"),
        (r"\[\*\]", "<li>"),
        (r"<a .*?</a>|(?<![^\s>])(?:https?://|www\.)[^\s<\[]+", _bare_link),
    ]
    for pattern, replacement in rules:
        html = re.sub(pattern, replacement, html, flags=re.S)
    for code in parts[1::2]:
        code = escape(code.strip()).replace("  ", "&nbsp;&nbsp;")
        block = f'<div class="codeblock"><div class="title">Code :</div><code>{code}</code></div>'
        html = html.replace("\0", block + "<br>", 1)
    return html.replace("\n", "<br>\n")


def _smiley(found):
    name = SMILIES.get(found[1])
    return f'<img src="images/{name}.png" alt="Émoi" class="smilie">' if name else found[0]


def _link(address):
    return LINK.format(address, address)


def _bare_link(found):
    return found[0] if found[0].startswith("<") else _link(found[0])


@dataclass
class Look:
    """What differs between boards and accounts. The offset is no zone that a test configures."""

    zone: tzinfo = timezone(timedelta(hours=-3, minutes=-30))
    day: str = "%d-%m-%Y"
    hour: str = "%H:%M"
    language: str = "fr"
    friendly_links: bool = False
    redirect_pages: bool = True
    names_templates: bool = False
    shows_clock: bool = True
    classic: bool = False

    def topic(self, topic, post=None):
        if self.friendly_links:
            return f"thread-{topic}-post-{post}.html#pid{post}" if post else f"thread-{topic}.html"
        return f"showthread.php?tid={topic}" + (f"&pid={post}#pid{post}" if post else "")

    def section(self, section):
        return f"forum-{section}.html" if self.friendly_links else f"forumdisplay.php?fid={section}"

    def member(self, member, name):
        plain = f"member.php?action=profile&amp;uid={member}"
        address = f"user-{member}.html" if self.friendly_links else plain
        return f'<a href="{address}">{escape(name)}</a>' if member else escape(name)

    def date(self, time, now):
        local = time.astimezone(self.zone)
        day, hour = local.strftime(self.day), local.strftime(self.hour)
        if now - time < timedelta(hours=12):
            return f'<span title="{day}, {hour}">Il y a 7 minutes</span>'
        if (now.astimezone(self.zone).date() - local.date()).days < 2:
            return f'<span title="{day}">Hier</span>, {hour}'
        return f"{day}, {hour}"

    def page(self, content, now, *, counts=(0, 0), section=None, name="", template="index"):
        """A guest has no `counts` of PMs."""
        panel = '<a href="member.php?action=login">Entrer</a>'
        if counts is not None:
            panel = (
                '<a href="member.php?action=logout&amp;logoutkey=k">Sortir</a>'
                '<li><a href="private.php">Plis</a> (Non lus : {}, en tout : {})</li>'
            ).format(*counts)
        trail = f'<a href="{self.section(section)}">Lice</a>' if section else ""
        clock = now.astimezone(self.zone).strftime(f"{self.day}, {self.hour}")
        return (
            f'<html lang="{self.language}"><head><meta charset="utf-8"><title>Taverne</title>'
            '<script>var my_post_key = "k";</script></head>'
            + (f"<!-- start: {template} -->" if self.names_templates else "")
            + f'<body>{panel}<div class="navigation"><a href="index.php">Taverne</a>{trail}'
            f'<span class="active">{escape(name)}</span></div>{content}'
            + (f'<span id="current_time"><b>Il est :</b> {clock}</span>' * self.shows_clock)
            + "</body></html>"
        )

    def post(self, number, author, date, body, *, rank=None, edited=False, shade="", after=""):
        link = f'<a href="{self.topic(1, number)}">#{rank}</a>' if rank else ""
        notice = (
            '<span class="edited_post">(Retouché le 01-01-2020, 00:00 par '
            f"{self.member(999, 'Censeur')})</span>"
        )
        return (
            f'<div class="post {"classic" * self.classic} {shade}" id="post_{number}">'
            f'<div class="post_author"><span class="largetext">{author}</span></div>{link}'
            f'<span class="post_date">{date} <span id="edited_by_{number}">{notice * edited}'
            f'</span></span><div class="post_body" id="pid_{number}">\n{body}\n</div>{after}</div>'
        )


def stub(number):
    return f'<div class="post deleted_post_hidden" id="post_{number}"><em>Effacé.</em></div>'


def notice(words):
    return f'<table><tr><td class="thead">Taverne</td><tr><td class="trow1">{words}</td></table>'


def attached(number, name, *, thumbnail=False):
    link = f'<a href="attachment.php?aid={number}"'
    if not name.endswith((".png", ".gif")):
        icon = '<img src="https://forum.test/images/zip.png" alt=".zip">'
        return f'<br>{icon}&nbsp;&nbsp;{link} title="Hier">{escape(name)}</a> (3 Ko / Vu : 2)'
    if thumbnail:
        return f'{link}><img src="attachment.php?thumbnail={number}" class="attachment"></a>&nbsp;'
    return f'<img src="attachment.php?aid={number}" class="attachment">&nbsp;'
