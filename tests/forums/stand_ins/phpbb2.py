"""The practice board, served as phpBB 2 would, in a small theme of our own."""

import re
from datetime import timedelta
from html import escape
from urllib.parse import parse_qs, quote

import httpx
import respx

from service.practice.forum.records import GUEST, Place, Refusal

_DAYS = "Lun Mar Mer Jeu Ven Sam Dim".split()
_MONTHS = "Jan Fév Mar Avr Mai Juin Juil Aoû Sep Oct Nov Déc".split()
_RULE = "<br />_________________<br />"
_BOX = '</span><table><tr><td><span class="genmed"><b>{}:</b></span></td></tr><tr><td class="{}">'
_BOX_END = '</td></tr></table><span class="postbody">'
_LINK = r'<a href="{}" target="_blank" class="postlink">{}</a>'
_MARKUP = {
    r"\[list(?:=1)?\](.*?)\[/list\]": lambda m: f"<ul>{m[1].replace('[*]', '<li>')}</ul>",
    r"\[([biu])\](.*?)\[/\1\]": r'<span style="font-style: \1">\2</span>',
    r"\[color=(#\w{6}|[a-z]+)\](.*?)\[/color\]": r'<span style="color: \1">\2</span>',
    r"\[size=([12]?\d)\](.*?)\[/size\]": r'<span style="font-size: \1px">\2</span>',
    r"\[img\](https?://[^\s?<]+\.(?:png|gif|jpg))\[/img\]": r'<img src="\1" border="0" />',
    r"\[url=(\w+://[^\s\]]*)\](.+?)\[/url\]": _LINK.format(r"\1", r"\2"),
    r"(?<![^\n ])(\w+://[^\s<]+|www\.[^\s<]+)": _LINK.format(r"\1", r"\1"),
}
_INNER_QUOTE = re.compile(
    r"\[quote(?:=&quot;([^\]]*)&quot;)?\]((?:(?!\[quote[=\]]).)*?)\[/quote\]", re.S
)
_SMILIES = {":D": "biggrin", ":x": "mad", "8)": "cool", ";)": "wink", ":)": "smile"}


def to_html(bbcode, smilies=True):
    """Decimal references pass; tags are replaced one kind at a time, however they nest."""

    def code(found):
        text = re.sub(r"[:\[\]()]", lambda m: f"&#{ord(m[0])};", found[1])
        text = text.replace("  ", "&nbsp; ").replace("  ", " &nbsp;")
        return _BOX.format("Code", "code") + re.sub("(?m)^ ", "&nbsp;", text) + _BOX_END

    def quoted(found):
        heading = f"{found[1]} a écrit" if found[1] else "Citation"
        return _BOX.format(heading, "quote") + found[2] + _BOX_END

    html = re.sub(r"&amp;(?=#\d+;)", "&", _escape(bbcode))
    html, quotes = re.sub(r"(?s)\[code\](.*?)\[/code\]", code, html), 1
    while quotes:
        html, quotes = _INNER_QUOTE.subn(quoted, html)
    for pattern, markup in _MARKUP.items():
        html = re.sub(pattern, markup, html, flags=re.S)
    for typed, name in _SMILIES.items() if smilies else ():
        html = html.replace(typed, f'<img src="images/smiles/icon_{name}.gif" alt="{name}" />')
    return html


def _escape(text):
    return escape(text, quote=False).replace('"', "&quot;")


class StandIn:
    def __init__(self, board):
        self.board = board
        self.charset, self.offset = "ISO-8859-1", 1
        # The database orders posts of the same second anew for each request.
        self.tie_break = lambda post, start: post.id
        self.reply = board.reply
        router = respx.Router()
        router.route(path__regex=r"/(?P<script>\w+)\.php$").mock(side_effect=self._serve)
        self.transport = httpx.MockTransport(router.handler)

    def send_pm(self, sender, recipient, subject, text):
        pm = self.board.send_pm(sender, recipient, subject, text)
        self.deliver()
        return pm

    def edit_pm(self, pm, text):
        """With a form that was opened while it was unread."""
        pm.text, pm.time, pm.unread = text, self.board.now(), True

    def inbox(self, member):
        return [pm for pm in self.board.pms_to(member) if pm.place is Place.INBOX]

    def deliver(self):
        mail = self.board.mail
        for pm in mail.pms.values():
            if pm.place is Place.ON_ITS_WAY:
                inbox = self.inbox(pm.recipient)
                if 0 < mail.folder_size <= len(inbox):
                    min(inbox, key=lambda old: old.time).place = Place.DELETED
                pm.place = Place.DELETED if pm.withdrawn else Place.INBOX

    def _serve(self, request, script):
        self.deliver()
        visit = _Visit(self, request)
        try:
            if self.board.closed and script != "login":
                raise Refusal("Le forum est fermé.")
            return getattr(visit, script)()
        except (Refusal, KeyError) as refusal:
            return visit.notice(str(refusal))


class _Visit:
    def __init__(self, site, request):
        self.site, self.board = site, site.board
        self.codec = "cp1252" if site.charset == "ISO-8859-1" else site.charset
        self.query, self.posted = (
            parse_qs(pairs.decode(), encoding=self.codec, keep_blank_values=True)
            for pairs in (request.url.query, request.content)
        )
        cookies = request.headers.get("Cookie", "")
        sid, key = (
            "".join(re.findall(pattern, cookies)) for pattern in (r"_sid=(\w+)", r"key(\w+)")
        )
        self.session = self.board.logins.resume(sid, key, "", self.board.now())
        self.start = self.number("start")

    @property
    def me(self):
        return self.board.members.get(self.session.member)

    def field(self, name):
        return (self.posted.get(name) or self.query.get(name) or [""])[-1]

    def number(self, name):
        return int(self.field(name) or 0)

    # Scripts

    def index(self):
        link = '<a href="viewforum.php?f={0.id}">{0.name}</a>'
        links = "".join(map(link.format, self.board.sections.values()))
        return self.page(f"<p>La date/heure actuelle est {self.date(self.board.now())}</p>{links}")

    def memberlist(self):
        link = '<a href="profile.php?mode=viewprofile&amp;u={}">{}</a>'
        members = self.board.members.values()
        return self.page("".join(link.format(one.id, escape(one.name)) for one in members))

    def login(self):
        if "login" not in self.posted:
            fields = '<input name="username"><input type="password" name="password">'
            return self.page(self.form("login.php", fields, "login", self.board.extra_login_fields))
        member = self.board.member_named(self.field("username"))
        if not self.board.closed:
            if member is None or member.password != self.field("password"):
                return self.notice("Nom ou mot de passe inconnu.", "login.php?redirect=")
            now, remember = self.board.now(), "autologin" in self.posted
            self.session = self.board.logins.open(member.id, "", now, remember=remember)
        return self.redirect(f"index.php?sid={self.session.sid}")

    def profile(self):
        name = self.field("u")
        member = self.board.members[int(name)] if name.isdigit() else self.board.member_named(name)
        if member is None:
            raise Refusal("Ce membre n’existe pas.")
        spelt = quote(member.name, encoding=self.codec)
        search = f'<a href="search.php?search_author={spelt}">Ses messages</a>'
        return self.page(self.buttons(member.id) + search)

    def viewforum(self):
        section, size = self.readable(self.number("f")), self.board.topics_per_page
        topics = [t for t in self.board.topics.values() if section in (t.section, *t.shadows)]
        topics.sort(key=lambda topic: (topic.rank, topic.posts[-1].id), reverse=True)
        rows = "".join(
            f'<tr><td><a class="topictitle" href="viewtopic.php?t={topic.id}">'
            f"{_escape(topic.title)}</a></td><td>{len(topic.posts) - 1}</td>"
            f"<td>{self.named(topic.posts[0])}</td><td>99</td><td>{self.named(topic.posts[-1])}"
            f'<a href="viewtopic.php?p={topic.posts[-1].id}">→</a></td></tr>'
            for topic in topics[self.start : self.start + size]
        )
        return self.page(
            f'<a href="posting.php?mode=newtopic&amp;f={section}">Ouvrir</a><table>{rows}</table>'
            + self.paging(f"viewforum.php?f={section}", len(topics), size)
            + "<p>Vous <b>pouvez</b> répondre<br />Vous <b>pouvez</b> éditer vos messages</p>"
        )

    def viewtopic(self):
        post, size = self.board.post(self.number("p")), self.board.posts_per_page
        topic = self.board.topics[post.topic if post else self.number("t")]
        self.readable(topic.section)
        if post:
            self.start = topic.posts.index(post) // size * size
        posts = sorted(topic.posts, key=lambda p: (p.time, self.site.tie_break(p, self.start)))
        shown = posts[self.start : self.start + size]
        if not shown:
            raise Refusal("Ce sujet n’a pas tant de messages.")
        reply = "Ce sujet est verrouillé" if topic.locked else "Répondre"
        return self.page(
            f'<a class="maintitle" href="viewtopic.php?t={topic.id}&amp;start={self.start}">'
            f'{_escape(topic.title)}</a><a href="posting.php?mode=newtopic&amp;f={topic.section}">'
            f'Ouvrir</a><a href="posting.php?mode=reply&amp;t={topic.id}"><img alt="{reply}"></a>'
            f"<table>{''.join(map(self.post_rows, shown))}</table>"
            + self.paging(f"viewtopic.php?t={topic.id}", len(topic.posts), size)
        )

    def posting(self):
        if self.me is None:
            return self.redirect("login.php?redirect=posting.php")
        mode, board, title = self.field("mode"), self.board, ""
        if mode == "newtopic":
            self.readable(self.number("f"))
        elif mode == "reply":
            board.unlocked(self.number("t"))
        elif (post := board.post(self.number("p"))) is None or post.author != self.me.id:
            raise Refusal("Ce message n’est pas le vôtre.")
        else:
            title = board.unlocked(post.topic).title
        if not self.is_sent():
            hidden = {name: self.field(name) for name in ("mode", "f", "t", "p")}
            return self.editor("posting.php", hidden, subject=title)
        posts = (post for topic in board.topics.values() for post in topic.posts)
        self.check_flood(post.time for post in posts if post.author == self.me.id)
        title, text = self.field("subject").encode(self.codec)[:60].decode(self.codec), self.text()
        if mode == "newtopic":
            post = board.open_topic(self.number("f"), self.me.id, title, text)
        elif mode == "reply":
            post = board.reply(self.number("t"), self.me.id, text)
        else:
            board.edit(post.id, text, title=title)
        post.smilies = "disable_smilies" not in self.posted
        return self.notice("C’est écrit.", f"viewtopic.php?p={post.id}#{post.id}")

    def privmsg(self):
        if self.me is None:
            return self.redirect("login.php?redirect=privmsg.php")
        if self.field("mode") == "read":
            return self.read_pm()
        if self.field("mode") == "post":
            return self.write_pm()
        if self.field("mode") == "edit":
            return self.rewrite_pm(self.board.mail.pms[self.number("p")])
        if "delete" in self.posted:
            marked = self.posted["mark[]"]
            if "confirm" not in self.posted:
                marks = "".join(f'<input type="hidden" name="mark[]" value="{n}">' for n in marked)
                hidden = {"delete": "true", "sid": self.session.sid}
                return self.page(self.form("privmsg.php?folder=inbox", marks, "confirm", hidden))
            for pm in self.site.inbox(self.me.id):
                if str(pm.id) in marked and self.field("sid") == self.session.sid:
                    pm.place = Place.DELETED
        return self.folder(self.field("folder"))

    # Private messages

    def folder(self, name):
        sent = [pm for pm in self.board.mail.pms.values() if pm.sender == self.me.id]
        pms = {
            "inbox": self.site.inbox(self.me.id),
            "outbox": [pm for pm in sent if pm.unread and pm.place is Place.INBOX],
            "sentbox": [pm for pm in sent if not pm.unread][-25:],
        }[name]
        pms.sort(key=lambda pm: (pm.time, pm.id), reverse=True)
        size, room = self.board.topics_per_page, self.board.mail.folder_size
        rows = "".join(
            f'<tr><td><img alt="Message {"non lu" if pm.unread else "lu"}"></td><td><a href="'
            f'privmsg.php?folder={name}&amp;mode=read&amp;p={pm.id}">{_escape(pm.subject)}</a></td>'
            f'<td><input type="checkbox" name="mark[]2" value="{pm.id}"></td></tr>'
            for pm in pms[self.start : self.start + size]
        )
        table = f'<table>{rows}</table><input type="submit" name="deleteall">'
        return self.page(
            f"<p>Boîte pleine à {round(100 * len(pms) / room) if room else 100}%</p><p>100%</p>"
            + self.form(f"privmsg.php?folder={name}", table, "delete", {})
            + self.paging(f"privmsg.php?folder={name}", len(pms), size)
        )

    def read_pm(self):
        pm = self.board.mail.pms.get(self.number("p"))
        if pm not in self.site.inbox(self.me.id):
            return self.redirect("privmsg.php?folder=inbox")
        pm.unread, sender = False, self.board.members[pm.sender]
        heading = {"De": sender.name, "Posté le": self.date(pm.time), "Sujet": pm.subject}
        rows = "".join(f"<tr><td>{k}:</td><td>{_escape(v)}</td></tr>" for k, v in heading.items())
        html = to_html(pm.text, pm.smilies).replace("\n", "\r<br />")
        html += sender.signature and f"<br />{_RULE}{to_html(sender.signature)}"
        table = (
            f'<table>{rows}<tr><td><span class="postbody">{html}</span></td></tr>'
            f"<tr><td>{self.buttons(sender.id)}</td></tr></table>"
        )
        return self.page(self.form("privmsg.php", table, "delete", {"mark[]": pm.id}))

    def write_pm(self):
        board = self.board
        if not self.is_sent():
            member = board.members.get(self.number("u"))
            return self.editor(
                "privmsg.php", {"mode": "post"}, username=member.name if member else ""
            )
        self.check_flood(pm.time for pm in board.mail.pms.values() if pm.sender == self.me.id)
        member = board.member_named(self.field("username"))
        if member is None:
            return self.editor("privmsg.php", {"mode": "post"})
        pm = self.site.send_pm(self.me.id, member.id, self.field("subject"), self.text())
        pm.smilies = "disable_smilies" not in self.posted
        return self.notice("C’est parti.", "privmsg.php?folder=inbox")

    def rewrite_pm(self, pm):
        if self.is_sent():
            self.site.edit_pm(pm, self.text())
            return self.notice("C’est parti.", "privmsg.php?folder=inbox")
        if not pm.unread:
            return self.redirect("privmsg.php?folder=inbox")
        return self.editor("privmsg.php", {"mode": "edit", "p": pm.id})

    # Checks

    def is_sent(self):
        return "post" in self.posted and self.field("sid") == self.session.sid

    def text(self):
        """The board keeps as characters the references that only stand for one."""
        return re.sub(r"&#(\d{3,6});", lambda found: chr(int(found[1])), self.field("message"))

    def readable(self, section):
        if not self.board.sections[section].readable:
            raise Refusal("Cette section vous est fermée.")
        return section

    def check_flood(self, times):
        since = self.board.now() - timedelta(seconds=self.board.flood_interval)
        if any(time > since for time in times):
            raise Refusal("Pas deux messages en si peu de temps.")

    # Markup

    def post_rows(self, post):
        member = self.board.members.get(post.author)
        html = to_html(post.text, post.smilies).replace("\n", "\r\n<br />\n")
        html += _RULE + to_html(member.signature) if member and member.signature else ""
        notice = "<br /><br />Dernière édition par son auteur" if post.noted_edits else ""
        return (
            f'<tr><td><span class="name"><a name="{post.id}"></a>'
            f"<b>{_escape(member.name if member else post.guest_name)}</b></span></td><td><table>"
            f'<tr><td class="postdetails">Posté le: {self.date(post.time)}</td></tr><tr><td>'
            f'<span class="postbody">{html}</span><span class="gensmall">{notice}</span></td></tr>'
            f"</table></td></tr><tr><td>{self.buttons(member.id) if member else ''}</td></tr>"
        )

    def named(self, post):
        link = f'<a href="profile.php?mode=viewprofile&amp;u={post.author}">Un membre</a>'
        return link if post.author else "Invité"

    def buttons(self, member):
        pages = ("profile.php?mode=viewprofile", "privmsg.php?mode=post")
        return "".join(f'<a href="{page}&amp;u={member}"><img alt=""></a>' for page in pages)

    def date(self, instant):
        local = instant + timedelta(hours=self.site.offset)
        if self.me and self.me.iso_dates:
            return f"{local:%Y-%m-%d %H:%M:%S}"
        day, month = _DAYS[local.weekday()], _MONTHS[local.month - 1]
        return f"{day} {local:%d} {month} {local:%Y, %H:%M}"

    def paging(self, address, total, size):
        return "".join(
            f'<a href="{address}&amp;start={start}">{start // size + 1}</a> '
            for start in range(0, total, size)
            if start // size != self.start // size
        )

    def editor(self, action, hidden, **values):
        complaint = '<p class="error">À refaire.</p>' if self.posted else ""
        fields = "".join(f'<input name="{k}" value="{_escape(v)}">' for k, v in values.items())
        fields += '<textarea name="message"></textarea>'
        hidden = {**hidden, "sid": self.session.sid}
        return self.page(self.form(action, complaint + fields, "post", hidden))

    def form(self, action, content, button, hidden):
        fields = "".join(f'<input type="hidden" name="{k}" value="{v}">' for k, v in hidden.items())
        submit = f'<input type="submit" name="{button}" value="Oui">'
        return f'<form method="post" action="{action}">{content}{fields}{submit}</form>'

    def notice(self, words, refresh=""):
        head = refresh and f'<meta http-equiv="refresh" content="3;url={refresh}">'
        return self.page(f"<h2>Informations</h2><p>{words}</p>", head)

    def page(self, content, head=""):
        menu = '<a href="profile.php?mode=register">S’inscrire</a>'
        if self.me:
            unread = sum(pm.unread for pm in self.site.inbox(self.me.id)) or "Aucun"
            menu = (
                f'<a href="privmsg.php?folder=inbox">{unread} pli(s)</a>'
                f'<a href="login.php?logout=true&amp;sid={self.session.sid}">Sortir</a>'
            )
        zone = f"GMT {'-' if self.site.offset < 0 else '+'} {abs(self.site.offset)} Heures"
        html = (
            f"<html><head>{head}</head><body><div>{menu}</div><div>{content}</div>"
            f'<span class="gensmall">Toutes les heures sont au format {zone}</span></body></html>'
        )
        kind = ("Content-Type", f"text/html; charset={self.site.charset}")
        body = html.encode(self.codec, "xmlcharrefreplace")
        return httpx.Response(200, headers=[kind, *self.headers()], content=body)

    def redirect(self, address):
        return httpx.Response(302, headers=[("Location", address), *self.headers()])

    def headers(self):
        member = -1 if self.session.member == GUEST else self.session.member
        data = quote(f'"key{self.session.key}";"userid";i:{member};')
        return [
            ("Date", f"{self.board.now():%a, %d %b %Y %H:%M:%S} GMT"),
            ("Set-Cookie", f"lice_sid={self.session.sid}"),
            ("Set-Cookie", f"lice_data={data}"),
        ]
