"""The practice board, served as MyBB 1.8 would, in French."""

import re
from dataclasses import dataclass, field
from datetime import timedelta
from email.utils import format_datetime
from http.cookies import SimpleCookie
from math import ceil

import httpx
import respx

from service.practice.forum.records import GUEST, Place, Refusal
from tests.forums.line import URL, fields_of
from tests.forums.mybb_pages import Look, attached, escape, mycode, notice, quoted, stub

MAX_BYTES = 65_535
SENT, TRASH = 2, 4


@dataclass
class Extras:
    """What MyBB has and the board has not. It is kept on the board, and so copied with it."""

    look: Look = field(default_factory=Look)
    merge_window: timedelta = timedelta(minutes=60)
    shows_own_unapproved: bool = False
    pms_per_page: int = 20
    key: str = "clef"
    # The first is "no prefix"; with any, a topic must have one.
    prefixes: tuple = ()
    posts_are_spent: bool = False
    stubs: dict = field(default_factory=dict)
    trash: set = field(default_factory=set)
    last_post: dict = field(default_factory=dict)


class Forbidden(Exception):
    """Gives the error page, where a `Refusal` gives the form again."""


class StandIn:
    def __init__(self, board):
        self.board = board
        self.extras = vars(board).setdefault("mybb", Extras())
        router = respx.Router(assert_all_called=False)
        router.route(url__startswith=URL).mock(side_effect=lambda request: self._serve(request))
        self.transport = httpx.MockTransport(router.handler)

    def reply(self, topic, author, text):
        """A merge keeps the post's date, so that it does not move the window."""
        if last := self.merge_target(topic, author):
            merged = f"{last.text}\n[hr]\n{text}"
            if len(merged.encode()) <= MAX_BYTES:
                last.text, last.noted_edits = merged, 1
                return last
        self.extras.last_post[author] = self.board.now()
        return self.board.reply(topic, author, text)

    def send_pm(self, sender, recipient, subject, text):
        member = self.board.members[recipient]
        if not member.accepts_pms or self.stored(recipient) >= self.board.mail.folder_size:
            raise Refusal(f"{member.name} ne peut recevoir ce pli.")
        has_room = self.stored(sender) < self.board.mail.folder_size
        pm = self.board.send_pm(sender, recipient, subject, text)
        pm.place, pm.kept_by_sender = Place.INBOX, has_room
        return pm

    def withdraw_post(self, post):
        """A member's own deletion, which leaves a stub."""
        self.extras.stubs[post] = self.board.post(post).topic
        self.board.delete(post)

    def folder(self, member, folder):
        pms = self.board.mail.pms.values()
        if folder == TRASH:
            return [pm for pm in pms if (member, pm.id) in self.extras.trash]
        if folder == SENT:
            return [pm for pm in pms if pm.sender == member and pm.kept_by_sender]
        mine = (pm for pm in pms if pm.recipient == member and not pm.withdrawn)
        return [pm for pm in mine if pm.place is not Place.DELETED]

    def stored(self, member):
        return sum(len(self.folder(member, folder)) for folder in (0, SENT, TRASH))

    def merge_target(self, topic, author):
        self.board.unlocked(topic)
        last = self.board.posts(topic)[-1]
        window = self.extras.merge_window
        is_fresh = window and self.board.now() - last.time <= window
        return last if is_fresh and last.author == author else None

    def _serve(self, request):
        with self.board.mutex:
            visit = _Visit(self, request)
            response = visit.answer()
        response.headers["Date"] = format_datetime(self.board.now(), usegmt=True)
        login = visit.login
        cookies = {"sid": login.sid, "mybbuser": login.key and f"{login.member}_{login.key}"}
        set_cookies = [("Set-Cookie", f"jeu_{name}={value}") for name, value in cookies.items()]
        response.headers = httpx.Headers([*response.headers.items(), *set_cookies])
        return response


class _Visit:
    """One request. Each script of MyBB is a method."""

    def __init__(self, site, request):
        self.site, self.board, self.extras = site, site.board, site.extras
        self.look, self.now = site.extras.look, site.board.now()
        self.request, self.posted = request, request.method == "POST"
        self.input = {**request.url.params, **(fields_of(request) if self.posted else {})}
        cookies = {n: c.value for n, c in SimpleCookie(request.headers.get("Cookie", "")).items()}
        key = cookies.get("jeu_mybbuser", "").partition("_")[2]
        self.login = self.board.logins.resume(cookies.get("jeu_sid", ""), key, "", self.now)
        self.me = self.board.members.get(self.login.member)

    def answer(self):
        script = self.request.url.path.strip("/").removesuffix(".php")
        try:
            if script != "member" and (self.board.closed or self.login.member == GUEST):
                raise Forbidden("Les portes sont closes.")
            if self.posted and self.input.get("my_post_key") != self.extras.key:
                raise Forbidden("Clef inconnue.")
            return getattr(self, script)()
        except Forbidden as error:
            return self.page(notice(error), template="error")

    def number(self, name):
        return int(self.input.get(name, 0))

    def page(self, content, **options):
        counts = None
        if self.me:
            unread = sum(pm.unread for pm in self.site.folder(self.me.id, 0))
            counts = unread, self.site.stored(self.me.id)
        return httpx.Response(200, html=self.look.page(content, self.now, counts=counts, **options))

    def redirect(self, address, *, with_page=False):
        if not (self.look.redirect_pages or with_page):
            return httpx.Response(302, headers={"Location": URL + address})
        head = f'<head><meta http-equiv="refresh" content="2;URL={escape(address)}"></head>'
        return httpx.Response(200, html=f"<html>{head}<body>{notice('Merci.')}</body></html>")

    def form(self, address, fields, attributes='name="input"'):
        inputs = "".join(
            f'<input name="{name}" value="{quoted(value)}">'
            for name, value in {"my_post_key": self.extras.key, **fields}.items()
        )
        return f'<form {attributes} action="{address}">{inputs}'

    def editor(self, address, action, write, button="submit", menu="", **fields):
        complaint = ""
        if self.posted and self.input.get("action") == action:
            try:
                if "previewpost" not in self.input:
                    return write()
                self.message()
            except Refusal as refusal:
                complaint = f'<div class="error"><ul><li>{escape(str(refusal))}</li></ul></div>'
        waits = self.me and self.me.newly_registered
        return self.page(
            complaint
            + '<div class="red_alert">Vous serez relu.</div>' * bool(waits)
            + self.form(address, {"action": action, **fields})
            + f'{menu}<input type="submit" name="{button}" value="Envoyer"></form>'
        )

    def paged(self, items, size):
        pages = max(ceil(len(items) / size), 1)
        number = pages if self.input.get("page") == "last" else self.number("page")
        number = number if 0 < number <= pages else 1
        bar = f'<span class="pagination_current">{number}</span>' * (pages > 1)
        bar += '<a class="pagination_next">Suite</a>' * (number < pages)
        return list(enumerate(items, 1))[(number - 1) * size : number * size], bar

    def author(self, member, guest=""):
        known = self.board.members.get(member)
        return self.look.member(member, known.name) if known else escape(guest)

    def section(self, section):
        if section not in self.board.sections or not self.board.sections[section].readable:
            raise Forbidden("Ce lieu n’existe pas.")
        return section

    def topic(self, topic, *, to_write=False):
        found = self.board.topics.get(topic)
        if found is None or not found.posts[0].approved or (to_write and found.locked):
            raise Forbidden("Ce sujet se refuse à vous.")
        self.section(found.section)
        return found

    def message(self, shortest=5):
        text = self.input["message"].strip()
        if len(re.sub(r"&#\d+;", "-", text)) < shortest or len(text.encode()) > MAX_BYTES:
            raise Refusal(f"Un message compte de {shortest} à {MAX_BYTES} octets.")
        return text

    def subject(self):
        subject = self.input["subject"]
        if len(re.sub(r"&#\d+;|^RE: ", "-", subject)) > 85:
            raise Refusal("Un titre compte 85 signes au plus.")
        return re.sub("[\U00010000-\U0010ffff]", "?", subject)

    def check_flood(self, last):
        if last and (left := self.board.flood_interval - (self.now - last).total_seconds()) > 0:
            raise Refusal(f"Patientez encore {left:.0f} secondes.")

    def check_new(self, posts):
        recent = (post for post in posts if self.now - post.time < timedelta(minutes=10))
        if any((post.author, post.text) == (self.me.id, self.message()) for post in recent):
            raise Forbidden("Vous l’avez déjà dit.")

    def index(self):
        link = '<a href="forumdisplay.php?fid={0.id}">{0.name}</a>'
        return self.page("".join(map(link.format, self.board.sections.values())))

    def member(self):
        def log_in():
            member = self.board.member_named(self.input["username"])
            if member and member.failed_logins > 3:
                return self.page('<form><input name="imagehash"></form>')
            if member is None or member.password != self.input["password"]:
                if member:
                    member.failed_logins += 1
                raise Refusal("Nom ou mot de passe erroné.")
            member.failed_logins = 0
            self.login = self.board.logins.open(member.id, "", self.now, remember=True)
            return self.redirect("index.php")

        return self.editor("member.php", "do_login", log_in, username="", password="")

    def xmlhttp(self):
        start = self.input["query"].casefold()
        found = (m for m in self.board.members.values() if m.name.casefold().startswith(start))
        return httpx.Response(200, json=[{"uid": str(m.id), "text": m.name} for m in found])

    def memberlist(self):
        found = self.board.member_named(self.input.get("username", ""))
        return self.page(self.author(found.id) if found else "Personne.")

    def forumdisplay(self):
        section = self.section(self.number("fid"))
        topics = [t for t in self.board.topics.values() if section in (t.section, *t.shadows)]
        topics = [topic for topic in topics if topic.posts[0].approved]
        topics.sort(key=lambda topic: self.board.posts(topic.id)[-1].id, reverse=True)
        shown, bar = self.paged(topics, self.board.topics_per_page)
        rows = "".join(
            f'<tr><td><span class="{"closefolder" * topic.locked}"></span>'
            f'<span id="tid_{topic.id}">{escape(topic.title)}</span>'
            f'<span class="author">{self.author(topic.posts[0].author)}</span>'
            f'<td><a href="misc.php?action=whoposted&amp;tid={topic.id}">'
            f"{len(self.board.posts(topic.id)) - 1 if topic.section == section else '-'}</a>"
            for _, topic in shown
        )
        return self.page(f'{bar}<select name="sortby"></select><table>{rows}</table>')

    def showthread(self):
        post = self.board.post(self.number("pid"))
        topic = self.topic(post.topic if post else self.number("tid"))
        seen = topic.seen_by(self.me.id if self.extras.shows_own_unapproved else None)
        stubs = [post for post, place in self.extras.stubs.items() if place == topic.id]
        shown, bar = self.paged(sorted([*stubs, *(p.id for p in seen)]), self.board.posts_per_page)
        posts = "".join(stub(n) if n in stubs else self.post(n, rank) for rank, n in shown)
        button = f'<a href="newreply.php?tid={topic.id}" class="{"closed_button" * topic.locked}">'
        return self.page(f"{bar}{button}</a>{posts}", section=topic.section, name=topic.title)

    def post(self, number, rank):
        post = self.board.post(number)
        signature = self.board.members[post.author].signature if post.author else ""
        thumbnail = self.board.thumbnails
        files = "".join(attached(f.id, f.name, thumbnail=thumbnail) for f in post.attachments)
        return self.look.post(
            number,
            self.author(post.author, post.guest_name),
            self.look.date(post.time, self.now),
            mycode(post.text, images=self.me.sees_images),
            rank=rank,
            edited=post.noted_edits > 0,
            shade="" if post.approved else "unapproved_post",
            after=f'<fieldset>{files}</fieldset><div class="signature">{mycode(signature)}</div>',
        )

    def attachment(self):
        if held := self.board.post_holding(self.number("aid")):
            return httpx.Response(200, content=held[1].content)
        raise Forbidden("Ce fichier n’existe pas.")

    def newthread(self):
        section = self.section(self.number("fid"))

        def write():
            title, text = self.subject(), self.message()
            if self.extras.prefixes and self.input.get("threadprefix") == "0":
                raise Refusal("Il faut un préfixe.")
            self.check_new([t.posts[0] for t in self.board.topics.values() if t.title == title])
            self.check_flood(self.extras.last_post.get(self.me.id))
            post = self.board.open_topic(section, self.me.id, title, text)
            if not post.approved:
                return self.redirect(self.look.section(section), with_page=True)
            self.extras.last_post[self.me.id] = self.now
            return self.redirect(self.look.topic(post.topic))

        menu = "".join(f"<option value={n}>{p}" for n, p in enumerate(self.extras.prefixes))
        menu = f'<select name="threadprefix">{menu}</select>' * bool(menu)
        return self.editor(
            f"newthread.php?fid={section}", "do_newthread", write, menu=menu, subject=""
        )

    def newreply(self):
        topic, me = self.topic(self.number("tid"), to_write=True), self.me.id
        if self.extras.posts_are_spent:
            raise Forbidden("Vous avez écrit vos 10 messages du jour.")

        def write():
            text, _ = self.message(), self.subject()
            self.check_new(topic.posts[1:])
            if not self.site.merge_target(topic.id, me):
                self.check_flood(self.extras.last_post.get(me))
            post = self.site.reply(topic.id, me, text)
            address = self.look.topic(topic.id, post.id if post.approved else None)
            return self.redirect(address, with_page=not post.approved)

        address = f"newreply.php?tid={topic.id}"
        return self.editor(address, "do_newreply", write, subject=f"RE: {topic.title}"[:85])

    def editpost(self):
        post = self.board.post(self.number("pid"))
        if post is None or post.author != self.me.id:
            raise Forbidden("Ce message n’est pas le vôtre.")
        topic = self.topic(post.topic, to_write=True)

        def write():
            self.board.edit(post.id, self.message(), title=self.subject())
            post.noted_edits = 1
            return self.redirect(self.look.topic(topic.id, post.id))

        address = f"editpost.php?pid={post.id}"
        return self.editor(address, "do_editpost", write, "submitbutton", subject=topic.title)

    def private(self):
        action = self.input.get("action", "list")
        return getattr(self, "pm_" + action.removeprefix("do_"))()

    def pm_send(self):
        if self.me.newly_registered:
            raise Forbidden("Vous n’écrivez pas encore de pli.")

        def write():
            names = filter(None, map(str.strip, self.input["to"].split(",")))
            members = [self.board.member_named(name) for name in names]
            letter = self.subject(), self.message(1)
            sent = [pm for pm in self.board.mail.pms.values() if pm.sender == self.me.id]
            recent = (pm for pm in sent if self.now - pm.time < timedelta(hours=5))
            ids = [member.id for member in members if member]
            if any(pm.recipient in ids and (pm.subject, pm.text) == letter for pm in recent):
                raise Forbidden("Ce pli est déjà parti.")
            self.check_flood(sent and sent[-1].time)
            for member in ids:
                pm = self.site.send_pm(self.me.id, member, *letter)
                pm.kept_by_sender &= "options[savecopy]" in self.input
            return self.redirect("private.php")

        to = self.board.members.get(self.number("uid"))
        return self.editor("private.php", "do_send", write, to=f"{to.name if to else ''}, ")

    def pm_list(self):
        folder = self.number("fid")
        pms = self.site.folder(self.me.id, folder)[:: 1 if self.input.get("order") == "asc" else -1]
        shown, bar = self.paged(pms, self.extras.pms_per_page)
        rows = "".join(
            f'<tr><td><a class="{"new" if pm.unread else "old"}_pm" '
            f'href="private.php?action=read&amp;pmid={pm.id}">{escape(pm.subject)}</a>'
            f'<a href="private.php?action=read&amp;pmid={pm.id}&amp;denyreceipt=1">Sans reçu</a>'
            f"<td>{self.author(pm.recipient if folder == SENT else pm.sender)}"
            f'<input type="checkbox" name="check[{pm.id}]" value="1">'
            for _, pm in shown
        )
        used = min(100 * self.site.stored(self.me.id) / self.board.mail.folder_size, 100)
        form = self.form("private.php", {"action": "do_stuff"}, 'name="pmForm"')
        gauge = f'<span class="pmspace_used" style="width: {used}px;"></span>'
        return self.page(f"{gauge}{form}<table>{rows}</table></form>{bar}")

    def pm_read(self):
        pm = self.board.mail.pms.get(self.number("pmid"))
        if pm not in self.site.folder(self.me.id, 0):
            raise Forbidden("Ce pli n’existe pas.")
        pm.unread = False
        date = self.look.date(pm.time, self.now)
        post = self.look.post(0, self.author(pm.sender), date, mycode(pm.text))
        return self.page(post, name=pm.subject)

    def pm_stuff(self):
        for pm in self.site.folder(self.me.id, TRASH):
            if "delete" in self.input and f"check[{pm.id}]" in self.input:
                self.extras.trash.remove((self.me.id, pm.id))
        for folder in (0, SENT):
            for pm in self.site.folder(self.me.id, folder):
                if "delete" in self.input and f"check[{pm.id}]" in self.input:
                    self.extras.trash.add((self.me.id, pm.id))
                    if folder == SENT:
                        pm.kept_by_sender = False
                    else:
                        pm.place, pm.unread = Place.DELETED, False
        return self.redirect("private.php")
