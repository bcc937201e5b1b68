"""The pages of sections and topics, and writing in them."""

from collections.abc import Callable
from urllib.parse import quote

from flask import redirect, request
from werkzeug import Response
from werkzeug.exceptions import NotFound

from parsers.images import media_type_of
from service.practice.forum.account import require_member
from service.practice.forum.board import Files
from service.practice.forum.pages import Pager, notice, number, refuse, render, visitor
from service.practice.forum.records import Member, Pm, Post, Rank, Refusal, Section, Topic

# The index, sections, topics, attachments and profiles.


def index() -> Response:
    return render("index.html")


def section_page() -> Response:
    who, section = visitor(), open_section(number("f"))
    rows = [
        (topic, [post for post in posts if post.approved] or posts)
        for topic in who.board.topics.values()
        if section.id == topic.section or section.id in topic.shadows
        if (posts := topic.seen_by(who.login.member))
    ]
    rows.sort(key=lambda row: (row[0].rank, row[1][-1].id), reverse=True)
    announced = [row for row in rows if row[0].rank is Rank.ANNOUNCEMENT]
    others = rows[len(announced) :]
    address = f"viewforum.php?f={section.id}"
    pager = Pager.at(number("start"), address, len(others), who.board.topics_per_page)
    return render(
        "section.html", section=section, rows=announced + others[pager.window], pager=pager
    )


def topic_page() -> Response:
    who, size = visitor(), visitor().board.posts_per_page
    wanted = open_post(number("p")) if "p" in request.args else None
    topic = open_topic(wanted.topic if wanted else number("t"))
    posts = topic.seen_by(who.login.member)
    start = posts.index(wanted) // size * size if wanted else number("start")
    total = sum(post.approved for post in posts)
    pager = Pager.at(start, f"viewtopic.php?t={topic.id}", total, size)
    if wanted is None and pager.start > total / 2:
        # phpBB counts the second half from the end, forgetting the reader's own queued posts.
        posts = posts[len(posts) - total :]
    shown = posts[pager.window] if wanted is None else posts[start : start + size]
    section = who.board.sections[topic.section]
    return render("topic.html", section=section, topic=topic, posts=shown, pager=pager)


def attached_file() -> Response:
    """A thumbnail is the file itself, which the style shrinks."""
    found = visitor().board.post_holding(number("id"))
    if found is None:
        refuse("Cette pièce jointe n’existe pas, ou n’existe plus.", 404)
    if visitor().member is None:
        refuse("Connectez-vous pour ouvrir les pièces jointes.", 403)
    post, file = found
    open_topic(open_post(post.id).topic)
    media_type = media_type_of(file.content)
    use = "inline" if media_type else "attachment"
    headers = {
        "Content-Disposition": f"{use}; filename*=UTF-8''{quote(file.name, safe='')}",
        "Cache-Control": "private",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(
        file.content, headers=headers, mimetype=media_type or "application/octet-stream"
    )


def members_page() -> Response:
    board = visitor().board
    if request.args.get("mode") != "viewprofile":
        return render("members.html")
    member = board.member_named(request.args.get("un", "")) or board.members.get(number("u"))
    if member is None:
        refuse("Personne ne porte ce nom ici.", 404)
    return render("profile.html", member=member)


def open_section(section: int) -> Section:
    found = visitor().board.sections.get(section)
    if found is None:
        refuse("Cette section n’existe pas.", 404)
    if not found.readable:
        refuse("Cette section vous est fermée.", 403)
    return found


def open_topic(topic: int) -> Topic:
    who = visitor()
    found = who.board.topics.get(topic)
    if found is None or not found.seen_by(who.login.member):
        refuse("Ce sujet n’existe pas, ou n’existe plus.", 404)
    open_section(found.section)
    return found


def open_post(post: int) -> Post:
    who = visitor()
    found = who.board.post(post)
    if found is None or not (found.approved or found.author == who.login.member):
        refuse("Ce message n’existe pas, ou n’existe plus.", 404)
    return found


# Opening a topic, replying, quoting and editing.

_CLAIM = "attachment_data[0][attach_id]"


def posting_page() -> Response:
    member = require_member()
    match request.args.get("mode"):
        case "post":
            return _new_topic(member)
        case "reply":
            return _reply(member, open_topic(number("t")), draft="")
        case "quote":
            quoted = open_post(number("p"))
            author = visitor().board.members.get(quoted.author or 0)
            draft = quotation(author.name if author else quoted.guest_name, quoted.text)
            return _reply(member, open_topic(quoted.topic), draft)
        case "edit":
            return _edit(member, open_post(number("p")))
    raise NotFound


def quotation(name: str, text: str, details: str = "") -> str:
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    return f'[quote="{escaped}"{details}]{text}[/quote]\n'


def apply_options(message: Post | Pm) -> None:
    message.smilies = "disable_smilies" not in request.form
    message.magic_links = "disable_magic_url" not in request.form


def _new_topic(member: Member) -> Response:
    board, section = visitor().board, open_section(number("f"))
    if not section.allows_topics:
        refuse("On n’ouvre pas de sujet dans cette section.")

    def write(subject: str, text: str) -> Response:
        visitor().check_flood(member)
        post = board.open_topic(section.id, member.id, subject, text, attachments=_uploads())
        return _posted(member, post, f"viewtopic.php?t={post.topic}")

    return _editor(write, f"Nouveau sujet dans « {section.name} »", "", "")


def _reply(member: Member, topic: Topic, draft: str) -> Response:
    board = visitor().board
    if not board.sections[board.unlocked(topic.id).section].allows_replies:
        refuse("On ne répond pas dans cette section.")
    last = topic.seen_by(member.id)[-1].id

    def write(subject: str, text: str) -> Response | None:
        if number("topic_cur_post_id", last) != last:
            return None
        visitor().check_flood(member)
        post = board.reply(topic.id, member.id, text, attachments=_uploads())
        return _posted(member, post, _address(post))

    heading = f"Répondre à « {topic.title} »"
    return _editor(write, heading, None, draft, topic_cur_post_id=str(last))


def _edit(member: Member, post: Post) -> Response:
    board = visitor().board
    topic = board.unlocked(open_topic(post.topic).id)
    if post.author != member.id:
        refuse("On ne retouche que ses propres messages.")
    if not board.sections[topic.section].allows_edits:
        refuse("On ne retouche rien dans cette section.")
    is_first = post is topic.posts[0]

    def write(subject: str, text: str) -> Response:
        board.edit(post.id, text, title=subject, attachments=_uploads() or None)
        apply_options(post)
        return redirect(_address(post))

    return _editor(write, "Retoucher un message", topic.title if is_first else None, post.text)


def _uploads() -> Files:
    board = visitor().board
    if not board.allows_attachments:
        return []
    chosen = request.files.getlist("fileupload")
    claimed = board.orphans.pop(request.form.get(_CLAIM, 0, type=int), None)
    files = [(file.filename, file.read()) for file in chosen if file.filename]
    return [claimed, *files] if claimed else files


def _posted(member: Member, post: Post, address: str) -> Response:
    apply_options(post)
    member.last_write = post.time
    if post.approved:
        return redirect(address)
    return notice("Votre message paraîtra quand un modérateur l’aura approuvé.", address)


def _editor(
    write: Callable[[str, str], Response | None],
    heading: str,
    subject: str | None,
    text: str,
    **hidden: str,
) -> Response:
    """The form, or what comes of sending it. `write` gives None if others posted meanwhile."""
    error, overtaken = "", False
    if "post" in request.form or "preview" in request.form:
        text = request.form.get("message", "")
        subject = None if subject is None else request.form.get("subject", "")
        error = visitor().board.objection(text)
    if "post" in request.form and not error:
        try:
            visitor().check_token("posting")
            if done := write(subject or "", text):
                return done
            overtaken = True
        except Refusal as refusal:
            error = str(refusal)
    elif "add_file" in request.form:
        try:
            visitor().check_token("posting")
            for name, content in _uploads()[-1:]:
                hidden[_CLAIM] = str(visitor().board.add_orphan(name, content))
        except Refusal as refusal:
            error = str(refusal)
    return render(
        "editor.html",
        heading=heading,
        action=request.full_path.lstrip("/"),
        subject=subject,
        text=text,
        error=error,
        overtaken=overtaken,
        takes_files=visitor().board.allows_attachments,
        files_dropped=_CLAIM not in hidden and any(request.files.getlist("fileupload")),
        hidden={**hidden, **visitor().token_fields("posting")},
    )


def _address(post: Post) -> str:
    return f"viewtopic.php?p={post.id}#p{post.id}"
