"""The practice board, served as Forumactif is thought to, in a small theme of our own."""

import json
import re
from html import escape
from io import BytesIO
from urllib.parse import parse_qs

import httpx
import respx
from werkzeug.formparser import FormDataParser
from werkzeug.http import parse_options_header

from service.practice.forum import bbcode
from service.practice.forum.records import Place, Refusal
from tests.forums.stand_ins import phpbb2

_EMOJI = re.compile("[\U0001f300-\U0001faff]")
_CODE = re.compile(r'<div class="codebox">.*?<code>(.*?)</code></pre></div>', re.S)
_SMILEY = re.compile(r'<img class="smilies"[^>]*>')
_HTML = re.compile(r"&lt;(/?[a-z][^<>\n]*?)&gt;|&amp;(#?\w+;)")


def to_html(text):
    """Members' HTML passes, but for code. The boxes that would turn things off are ignored."""
    parts = _CODE.split(bbcode.to_html(text))
    for rank, part in enumerate(parts):
        if rank % 2:
            lines = part.replace("  ", "&nbsp; ").replace("\n ", "\n&nbsp;").replace("\n", "<br>")
            parts[rank] = f'<dl class="codebox"><dt>Code:</dt><dd><code>{lines}</code></dd></dl>'
        else:
            part = _SMILEY.sub('<img src="/smiles/icon_biggrin.png" alt=":D" longdesc="1">', part)
            part = _HTML.sub(lambda found: f"<{found[1]}>" if found[1] else f"&{found[2]}", part)
            parts[rank] = _EMOJI.sub(lambda e: f'<img src="/twemoji/{ord(e[0]):x}.png">', part)
    return "".join(parts)


class StandIn(phpbb2.StandIn):
    def __init__(self, board):
        super().__init__(board)
        self.charset = "utf-8"
        # Whether a write is answered with a redirect or with a notice.
        self.redirects = True
        self.counts_posts = self.links_names = True
        router = respx.Router()
        router.route().mock(side_effect=self._answer)
        self.transport = httpx.MockTransport(router.handler)

    def _answer(self, request):
        self.deliver()
        visit = _Visit(self, request)
        listing = re.fullmatch(r"/([ft])(\d+)(?:p(\d+))?-(.*)", request.url.path)
        try:
            if self.board.closed:
                raise Refusal("Le forum est en travaux.")
            if listing is None:
                return getattr(visit, request.url.path[1:] or "forum")()
            kind, number, start, slug = listing.groups()
            if slug != "lice":
                return visit.redirect(f"/{kind}{number}{f'p{start}' if start else ''}-lice")
            visit.start = int(start or 0)
            return (visit.topic if kind == "t" else visit.section)(int(number))
        except (Refusal, KeyError) as refusal:
            return visit.notice(str(refusal), status=404 if listing else 200)


class _Visit(phpbb2._Visit):
    def __init__(self, site, request):
        super().__init__(site, request)
        kind, options = parse_options_header(request.headers.get("Content-Type"))
        self.is_multipart = kind == "multipart/form-data"
        if self.is_multipart:
            sent = FormDataParser().parse(BytesIO(request.content), kind, None, options)[1]
            self.posted = sent.to_dict(flat=False)
        self.query = parse_qs(request.url.query.decode())

    # Addresses

    def forum(self):
        link = '<a href="/f{0.id}-lice">{0.name}</a>'
        links = "".join(map(link.format, self.board.sections.values()))
        return self.page(f"<p>La date/heure actuelle est {self.date(self.board.now())}</p>{links}")

    def login(self):
        if "login" not in self.posted:
            fields = '<input name="username"><input type="password" name="password">'
            return self.page(self.form("/login", fields, "login", {"redirect": "", "query": ""}))
        member = self.board.member_named(self.field("username"))
        if member is None or member.password != self.field("password"):
            return self.notice("Nom ou mot de passe inconnu.")
        self.session = self.board.logins.open(member.id, "", self.board.now(), remember=True)
        return self.redirect("/forum")

    def memberlist(self):
        wanted = self.field("username").casefold()
        found = [m.id for m in self.board.members.values() if wanted in m.name.casefold()]
        names = "".join(
            f'<p><a href="/u{m}">{escape(self.board.members[m].name)}</a></p>'
            for m in found[self.start : self.start + 3]
        )
        search = '<form action="/memberlist"><input name="username"></form>'
        return self.page(search + names + self.pages("/memberlist?start={}", len(found), 3))

    def download(self):
        _, file = self.board.post_holding(self.number("id")) or (None, None)
        if file is None or self.me is None:
            raise Refusal("Ce fichier n’existe pas.")
        return httpx.Response(200, content=file.content)

    def section(self, section):
        size = self.board.topics_per_page
        self.readable(section)
        topics = [topic for topic in self.board.topics.values() if topic.section == section]
        topics.sort(key=lambda topic: (topic.rank, topic.posts[-1].id), reverse=True)
        rows = "".join(
            f'<li class="row"><a class="topictitle" href="/t{t.id}-lice">{escape(t.title)}</a>'
            f'{self.named(t.posts[0])}<dl><dd class="posts">{len(t.posts) - 1} réponses</dd></dl>'
            f'{self.named(t.posts[-1])}<a href="/t{t.id}-lice#{t.posts[-1].id}">→</a></li>'
            for t in topics[self.start : self.start + size]
        )
        pages = self.pages(f"/f{section}p{{}}-lice", len(topics), size)
        return self.page(f"<ul>{rows}</ul>{pages}", f'<link rel="canonical" href="/f{section}-">')

    def topic(self, number):
        topic, size = self.board.topics[number], self.board.posts_per_page
        self.readable(topic.section)
        shown = topic.posts[self.start : self.start + size]
        if not shown or self.start % size:
            return self.redirect(f"/t{number}-lice")
        posts = [self.block(post) for post in shown]
        posts.insert(1, '<div class="post--0"><b class="post_pseudo">Réclame</b></div>')
        counter = {"interactionType": "CommentAction", "userInteractionCount": len(topic.posts) - 1}
        facts = {
            "@type": "DiscussionForumPosting",
            "datePublished": topic.posts[0].time.isoformat(),
            "dateModified": topic.posts[-1].time.isoformat(),
            "interactionStatistic": counter,
        }
        head = f'<script type="application/ld+json">{json.dumps(facts)}</script>'
        return self.page(
            f'<h1 class="page-title">{escape(topic.title)}</h1>'
            f'<a class="nav" href="/f{topic.section}-lice">Lice</a>'
            f'<a href="/post?t={number}&amp;mode=reply">{"Verrouillé" if topic.locked else "+"}</a>'
            + self.pages(f"/t{number}p{{}}-lice", len(topic.posts), size)
            + "".join(posts)
            + '<form name="post"><textarea name="message"></textarea></form>',
            head * self.site.counts_posts,
        )

    def post(self):
        if self.me is None:
            return self.redirect("/login?redirect=%2Fpost")
        mode, board, title, last = self.field("mode"), self.board, "", 0
        if mode == "newtopic":
            self.readable(self.number("f"))
        elif mode == "reply":
            last = board.unlocked(self.number("t")).posts[-1].id
        elif (post := board.post(self.number("p"))) is None or post.author != self.me.id:
            raise Refusal("Ce message n’est pas le vôtre.")
        else:
            title = board.unlocked(post.topic).title
        if not self.is_sent() or self.number("lt") != last:
            hidden = {name: self.field(name) for name in ("mode", "f", "t", "p")}
            return self.editor("/post", {**hidden, "lt": last}, subject=title)
        self.wait_out_flood()
        title, text = self.field("subject"), self.field("message")
        if mode == "newtopic":
            post = board.open_topic(self.number("f"), self.me.id, title, text)
        elif mode == "reply":
            post = board.reply(self.number("t"), self.me.id, text)
        else:
            board.edit(post.id, text, title=title)
        anchor = "" if mode == "newtopic" else f"#{post.id}"
        if self.site.redirects:
            return self.redirect(f"/t{post.topic}-lice{anchor}")
        link = f'<a href="/viewtopic?t={post.topic}{anchor}">Voir</a>'
        return self.notice(f"Message enregistré avec succès. {link}")

    def privmsg(self):
        if self.me is None:
            return self.redirect("/login?redirect=%2Fprivmsg")
        if self.field("mode") == "post":
            return self.write_pm()
        inbox, marked = self.site.inbox(self.me.id), self.posted.get("mark[]", ())
        for pm in inbox:
            if self.field("mode") == "read" and pm.id == self.number("p"):
                pm.unread = False
                sender = f'<p class="postprofile-head">{self.member(pm.sender)}</p>'
                text = f'<div class="content">{to_html(pm.text)}</div>'
                return self.page(f'<form action="/privmsg">{text}{sender}</form>')
            if "confirm" in self.posted and str(pm.id) in marked:
                pm.place = Place.DELETED
        if marked and "confirm" not in self.posted:
            return self.page(self.form("/privmsg?folder=inbox", "", "confirm", {"delete": 1}))
        return self.folder(self.field("folder"))

    # Private messages

    def folder(self, name):
        sent = [pm for pm in self.board.mail.pms.values() if pm.sender == self.me.id]
        kept = [pm for pm in sent if pm.unread == (name == "outbox")]
        pms = (self.site.inbox(self.me.id) if name == "inbox" else kept)[::-1]
        size = self.board.topics_per_page
        rows = "".join(
            f'<li class="row"><a class="topictitle" href="/privmsg?folder={name}&amp;mode=read'
            f'&amp;p={pm.id}">{escape(pm.subject)}</a><p class="notification-date">'
            f"{self.member(pm.sender)} - {self.date(pm.time)}</p>"
            f'<input type="checkbox" name="mark[]2" value="{pm.id}"></li>'
            for pm in pms[self.start : self.start + size]
        )
        percent = round(100 * len(pms) / self.board.mail.folder_size)
        content = f'<p class="left-box">Pleine à {percent}%</p><ul>{rows}</ul>'
        form = self.form(f"/privmsg?folder={name}", content, "delete", {})
        pages = self.pages(f"/privmsg?folder={name}&amp;start={{}}", len(pms), size)
        return self.page(form.replace("<form", '<form name="privmsg_list"') + pages)

    def write_pm(self):
        if not self.is_sent():
            member = self.board.members.get(self.number("u"))
            recipient = {"username[]": member.name if member else ""}
            return self.editor("/privmsg", {"mode": "post"}, **recipient)
        self.wait_out_flood()
        member = self.board.member_named(self.field("username[]"))
        self.site.send_pm(self.me.id, member.id, self.field("subject"), self.field("message"))
        if self.site.redirects:
            return self.redirect("/privmsg?folder=inbox")
        return self.notice('Votre message a été envoyé. <a href="/privmsg?folder=inbox">Retour</a>')

    # Checks

    def tokens(self):
        return [self.session.sid, self.session.sid[::-1]]

    def is_sent(self):
        return self.is_multipart and self.posted.get("auth[]") == self.tokens()

    def wait_out_flood(self):
        posts = (post for topic in self.board.topics.values() for post in topic.posts)
        self.check_flood(post.time for post in posts if post.author == self.me.id)
        self.check_flood(pm.time for pm in self.board.mail.pms.values() if pm.sender == self.me.id)

    # Markup

    def block(self, post):
        files = "".join(
            f'<a class="postlink" href="/download?id={file.id}">{escape(file.name)}</a>'
            for file in post.attachments
        )
        member = self.board.members.get(post.author)
        return (
            f'<div class="post--{post.id}"><b class="post_pseudo">{self.named(post)}</b>'
            f'<time>{self.date(post.time)}</time><div class="content"><div>{to_html(post.text)}'
            f'</div><p class="attachbox">{files}</p></div><div class="signature_div">'
            f"{to_html(member.signature if member else '')}</div></div>"
        )

    def named(self, post):
        return self.member(post.author) if post.author else escape(post.guest_name)

    def member(self, number):
        name = escape(self.board.members[number].name)
        return f'<a href="/u{number}">{name}</a>' if self.site.links_names else name

    def date(self, instant):
        local, today = (
            time.astimezone(self.board.timezone) for time in (instant, self.board.now())
        )
        clock = f"{local.hour}:{local:%M}" + (
            f":{local:%S}" if self.me and self.me.iso_dates else ""
        )
        if day := {0: "Aujourd'hui", 1: "Hier"}.get((today.date() - local.date()).days):
            return f"{day} à {clock}"
        weekday, month = phpbb2._DAYS[local.weekday()], phpbb2._MONTHS[local.month - 1]
        return f"{weekday} {local.day} {month} - {clock}"

    def pages(self, address, total, size):
        starts = (start for start in range(0, total, size) if start // size != self.start // size)
        return "".join(f'<a href="{address.format(start)}">•</a>' for start in starts)

    def editor(self, action, hidden, **values):
        fields = "".join(f'<input name="{k}" value="{escape(v)}">' for k, v in values.items())
        fields += "".join(f'<input type="hidden" name="auth[]" value="{t}">' for t in self.tokens())
        fields += '<input type="checkbox" name="disable_html">'
        fields += f'<textarea name="message">{escape(self.field("message"))}</textarea>'
        form = self.form(action, fields, "post", hidden)
        return self.page(form.replace("<form", '<form name="post" enctype="multipart/form-data"'))

    def notice(self, words, status=200):
        return self.page(f'<p class="message">{words}</p>', status=status)

    def page(self, content, head="", status=200):
        me, menu = self.me.id if self.me else -1, ""
        script = f'_userdata["session_logged_in"] = {int(me > 0)}; _userdata["user_id"] = {me};'
        if unread := sum(pm.unread for pm in self.site.inbox(me)):
            menu = f'<img id="i_icon_mini_new_message" title="{unread} pli(s)">'
        html = f"<html><head>{head}<script>{script}</script></head><body>{menu}{content}</body>"
        return httpx.Response(status, headers=self.headers(), html=html)
