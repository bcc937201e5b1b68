"""`doctor`: one line a check, as each is made."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

from service.cli.language import either, show
from service.clock import SystemClock
from service.doctor.examination import Request, examine
from service.doctor.findings import Finding, Report, Status

_FRENCH = {
    Status.OK: "ok",
    Status.WARNING: "attention",
    Status.FAILURE: "échec",
    Status.NOT_CHECKED: "non vérifié",
}
_CHECKS_IN_FRENCH = {
    "dictionaries": "dictionnaires",
    "database": "base",
    "templates": "gabarits",
    "login": "connexion",
    "account": "compte",
    "password_file": "mot de passe",
    "topic": "sujet",
    "inbox": "boîte",
    "author_ids": "auteurs",
    "clock": "heure",
    "rights": "droits",
    "opens_topics": "ouvrir",
    "replies": "répondre",
    "edits": "modifier",
    "attaches": "joindre",
    "sends_pms": "envoyer un MP",
    "new_member": "nouveau membre",
    "inbox_room": "place",
    "advice": "conseil",
    "organisers": "organisateurs",
    "old_mail": "ancien courrier",
    "preferences": "préférences",
    "limits": "limites",
    "test_topic": "essai : sujet",
    "test_edit": "essai : retouche",
    "test_reply": "essai : réponse",
    "test_attachment": "essai : image",
    "test_pm": "essai : MP",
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
        totals = (either(f"{s}: {counts[s]}", f"{_FRENCH[s]} : {counts[s]}") for s in Status)
        show("\n" + ", ".join(totals))
    return good


def _line(finding: Finding) -> str:
    status = either(finding.status, _FRENCH[finding.status])
    name = either(
        finding.check.replace("_", " "), _CHECKS_IN_FRENCH.get(finding.check, finding.check)
    )
    shown = status.upper() if finding.status is Status.FAILURE else status
    return f"{shown:11}  {name:16}  {_message(finding)}"


def _message(finding: Finding) -> str:
    return either(finding.english, finding.french).replace("\n", " ")


def _as_json(finding: Finding) -> dict[str, str | None]:
    return {
        "forum": finding.forum,
        "check": finding.check,
        "status": finding.status,
        "message": _message(finding),
    }
