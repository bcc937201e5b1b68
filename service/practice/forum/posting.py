"""Opening a topic, replying, quoting and editing."""

from collections.abc import Callable

from flask import redirect, request
from werkzeug import Response
from werkzeug.exceptions import NotFound

from service.practice.forum.account import require_member
from service.practice.forum.board import Files
from service.practice.forum.pages import notice, number, refuse, render, visitor
from service.practice.forum.reading import open_post, open_section, open_topic
from service.practice.forum.records import Member, Pm, Post, Refusal, Topic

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
