"""A file to attach to a bug: what `doctor` found, and the outline of each kind of page it read."""

import platform
import re
from importlib.metadata import version

from parsers.pages.outline import outline, outline_of_address
from service.doctor.findings import Finding

_MOST_PAGES = 30


class Report:
    def __init__(self) -> None:
        self._findings: list[Finding] = []
        self._pages: dict[str, tuple[str, int, bytes]] = {}

    def add_finding(self, finding: Finding) -> None:
        # The others are about this machine's files.
        if finding.forum is not None and finding.check not in ("password_file", "templates"):
            self._findings.append(finding)

    def add_page(self, method: str, url: str, status: int, html: bytes) -> None:
        address = f"{method} {outline_of_address(url)}"
        if len(self._pages) < _MOST_PAGES:
            self._pages.setdefault(re.sub(r"\d+", "", address), (address, status, html))

    def text(self) -> str:
        heading = f"Héraut {version('heraut-darmes')}, Python {platform.python_version()}"
        findings = (f"{found.status}: {found.check}: {found.english}" for found in self._findings)
        pages = (
            f"\n=== {address} ({status})\n{outline(html)}"
            for address, status, html in self._pages.values()
        )
        return "\n".join([heading, "", *findings, *pages, ""])
