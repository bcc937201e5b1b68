"""The index, sections, topics, attachments and profiles."""

from urllib.parse import quote

from flask import Response, request

from parsers.images import media_type_of
from service.practice.forum.pages import Pager, number, refuse, render, visitor
from service.practice.forum.records import Post, Rank, Section, Topic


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
