"""Private messages: folders, reading, writing, deleting."""

import re
import secrets

from flask import request
from werkzeug import Response

from service.practice.forum.account import require_member
from service.practice.forum.pages import Pager, notice, number, refuse, render, visitor
from service.practice.forum.records import Folder, Member, Pm, Refusal
from service.practice.forum.topics import apply_options, quotation

_FOLDER_NAMES = {
    Folder.INBOX: "Plis reçus",
    Folder.OUTBOX: "Plis en route",
    Folder.SENTBOX: "Plis remis",
}
_ADDRESSEE = re.compile(r"address_list\[u\]\[([0-9]{1,12})\]")
_YES = "Oui"


def messages_page() -> Response:
    member = require_member()
    if request.args.get("mode") == "compose":
        return _compose(member)
    folder = _asked_folder()
    deleting = request.form.get("mark_option") == "delete_marked"
    if deleting and (answer := _delete(member, folder)):
        return answer
    visitor().board.mail.deliver(member.id, release=number("release") == 1)
    return _view(member) if "p" in request.args else _list(member, folder)


def _asked_folder() -> Folder:
    name = request.args.get("folder", "").upper()
    by_number = (folder for folder in Folder if folder == number("f"))
    return Folder.__members__.get(name) or next(by_number, Folder.INBOX)


def _folder_address(folder: Folder) -> str:
    return f"ucp.php?i=pm&mode=view&action=view_folder&f={folder.value}"


def _list(member: Member, folder: Folder) -> Response:
    board = visitor().board
    pms = board.mail.folder(member.id, folder)
    if request.args.get("sd") != "a":
        pms.reverse()
    pager = Pager.at(number("start"), _folder_address(folder), len(pms), board.topics_per_page)
    return render(
        "folder.html",
        names=_FOLDER_NAMES,
        folder=folder,
        pms=pms[pager.window],
        pager=pager,
        held=len(board.mail.held(member.id)),
    )


def _view(member: Member) -> Response:
    pm = _own_pm(member)
    if pm.recipient == member.id:
        pm.unread = False
    if pm.withdrawn:
        refuse("Ce pli a été repris par son auteur.", 403)
    return render("pm.html", pm=pm)


def _own_pm(member: Member) -> Pm:
    mail = visitor().board.mail
    pm = mail.pms.get(number("p"))
    if pm is None or not any(pm in mail.folder(member.id, folder) for folder in Folder):
        refuse("Vous n’avez pas ce pli dans vos boîtes.")
    return pm


def _delete(member: Member, folder: Folder) -> Response | None:
    """Ask, then delete. Any answer but the button's own label leads back to the folder."""
    who, form = visitor(), request.form
    marked = [
        value
        for name, value in form.items(multi=True)
        if name.startswith("marked_msg_id[") and value.isdecimal()
    ]
    if not marked:
        return None
    if "confirm_key" in request.args:
        expected, who.login.confirm_key = who.login.confirm_key, ""
        if not expected or (request.args["confirm_key"], form.get("confirm")) != (expected, _YES):
            return None
        who.board.mail.delete(member.id, folder, set(map(int, marked)))
        return notice("Ces plis sont brûlés.", _folder_address(folder))
    who.login.confirm_key = secrets.token_hex(5)
    hidden = {f"marked_msg_id[{index}]": pm for index, pm in enumerate(marked)}
    return render(
        "confirm.html",
        action=f"{_folder_address(folder)}&confirm_key={who.login.confirm_key}",
        count=len(marked),
        yes=_YES,
        hidden={**hidden, "mark_option": "delete_marked", "submit_mark": "1"},
    )


def _compose(member: Member) -> Response:
    who, form = visitor(), request.form
    if member.newly_registered:
        return render("no_pms.html")
    addressed = next((int(found[1]) for found in map(_ADDRESSEE.fullmatch, form) if found), None)
    addressed = addressed or number("u")
    subject, text, error = form.get("subject", ""), form.get("message", ""), ""
    if request.args.get("action") in ("quote", "reply"):
        pm = _own_pm(member)
        addressed, subject = pm.sender, "Re : " + pm.subject.removeprefix("Re : ")
        if request.args["action"] == "quote":
            details = f" msg_id={pm.id} time={int(pm.time.timestamp())} user_id={pm.sender}"
            text = quotation(who.board.members[pm.sender].name, pm.text, details)
    name = form.get("username_list", "")
    recipient = who.board.members.get(addressed) or who.board.member_named(name)
    if recipient is not None and not recipient.accepts_pms:
        recipient, error = None, "Ce membre ne reçoit pas de messages privés."
    elif objection := "message" in form and who.board.objection(text):
        error = objection
    elif "post" in form:
        try:
            return _send(member, recipient, subject, text)
        except Refusal as refusal:
            error = str(refusal)
    hidden = {} if recipient is None else {f"address_list[u][{recipient.id}]": "to"}
    return render(
        "editor.html",
        heading="Écrire un pli" if recipient is None else f"Écrire à {recipient.name}",
        action="ucp.php?i=pm&mode=compose&action=post",
        addressee=name if recipient is None else None,
        subject=subject,
        text=text,
        error=error,
        overtaken=False,
        hidden={**hidden, **who.token_fields("pm")},
    )


def _send(member: Member, recipient: Member | None, subject: str, text: str) -> Response:
    who = visitor()
    who.check_token("pm")
    if recipient is None:
        raise Refusal("Personne ne porte ce nom ici : vérifiez le destinataire.")
    who.check_flood(member)
    pm = who.board.send_pm(member.id, recipient.id, subject, text)
    apply_options(pm)
    member.last_write = pm.time
    return notice("Votre pli est parti.", f"ucp.php?i=pm&mode=view&p={pm.id}")
