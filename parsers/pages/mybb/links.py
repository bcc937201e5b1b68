"""The numbers in MyBB's addresses, plain or search-engine-friendly."""

import re

_NUMBER = r"([0-9]{1,12})"


def topic_in(url: str) -> int | None:
    return _number(url, "tid", rf"thread-{_NUMBER}(?:-[a-z0-9-]+)?")


def post_in(url: str) -> int | None:
    return _number(url, "pid", rf"(?:thread-[0-9]+-)?post-{_NUMBER}")


def section_in(url: str) -> int | None:
    return _number(url, "fid", rf"forum-{_NUMBER}(?:-page-[0-9]+)?")


def member_in(url: str) -> int | None:
    return _number(url, "uid", rf"user-{_NUMBER}") or None


def _number(url: str, parameter: str, friendly: str) -> int | None:
    found = re.search(rf"[?&]{parameter}={_NUMBER}(?:[&#]|$)", url) or re.search(
        rf"(?:^|/){friendly}\.html(?:[?#]|$)", url
    )
    return int(found[1]) if found else None
