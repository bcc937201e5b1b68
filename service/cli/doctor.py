"""`doctor`: one line a check, as each is made."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

from parsers.errors import _
from service.clock import SystemClock
from service.doctor.examination import Request, examine
from service.doctor.findings import Finding, Report, Status
from service.language import labelled, localised, show

_STATUSES = {
    Status.OK: _("ok"),
    Status.WARNING: _("warning"),
    Status.FAILURE: _("failure"),
    Status.NOT_CHECKED: _("not checked"),
}
_CHECKS = {
    "dictionaries": _("dictionaries"),
    "database": _("database"),
    "templates": _("templates"),
    "login": _("login"),
    "account": _("account"),
    "password_file": _("password file"),
    "topic": _("topic"),
    "inbox": _("inbox"),
    "author_ids": _("author ids"),
    "clock": _("clock"),
    "rights": _("rights"),
    "opens_topics": _("opens topics"),
    "replies": _("replies"),
    "edits": _("edits"),
    "attaches": _("attaches"),
    "sends_pms": _("sends pms"),
    "new_member": _("new member"),
    "inbox_room": _("inbox room"),
    "advice": _("advice"),
    "organisers": _("organisers"),
    "old_mail": _("old mail"),
    "preferences": _("preferences"),
    "limits": _("limits"),
    "test_topic": _("test topic"),
    "test_edit": _("test edit"),
    "test_reply": _("test reply"),
    "test_attachment": _("test attachment"),
    "test_pm": _("test pm"),
}


def run(file: Path, request: Request, report_to: Path | None, *, as_json: bool) -> bool:
    """Whether nothing failed."""
    findings: list[Finding] = []
    report = Report()

    def tell(finding: Finding) -> None:
        if not as_json:
            if findings and findings[-1].forum != finding.forum:
                show(f"\n[{finding.forum}]")
            show(_line(finding))
        findings.append(finding)
        report.add_finding(finding)

    examine(file, replace(request, report=report) if report_to else request, SystemClock(), tell)
    if report_to:
        report_to.write_text(report.text(), encoding="utf-8")
    counts = Counter(finding.status for finding in findings)
    good = not counts[Status.FAILURE]
    if as_json:
        print(json.dumps({"ok": good, "checks": list(map(_as_json, findings))}))
    else:
        totals = (labelled(_STATUSES[status], counts[status]) for status in Status)
        show("\n" + ", ".join(totals))
    return good


def _line(finding: Finding) -> str:
    status = localised(_STATUSES[finding.status])
    name = localised(_CHECKS[finding.check]) if finding.check in _CHECKS else finding.check
    shown = status.upper() if finding.status is Status.FAILURE else status
    return f"{shown:11}  {name:16}  {_message(finding)}"


def _message(finding: Finding) -> str:
    return localised(finding).replace("\n", " ")


def _as_json(finding: Finding) -> dict[str, str | None]:
    return {
        "forum": finding.forum,
        "check": finding.check,
        "status": finding.status,
        "message": _message(finding),
    }
