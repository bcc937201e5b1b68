"""The manual's links lead somewhere, and the README's exchange is a real one."""

import re
from pathlib import Path

import pytest

from service.practice.rehearsal import Rehearsal

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_and_the_modules_that_it_names_exist(page):
    text = page.read_text("utf-8")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor
    for module in re.findall(r"`([a-z_0-9]+/[a-z_0-9/]+\.py)`", text):
        found = any((ROOT / base / module).exists() for base in ("", "service"))
        assert found or "baton" in module, module


def test_the_readme_shows_what_the_herald_answers():
    order, *answer = re.findall(r"^> (.*)", (ROOT / "README.md").read_text("utf-8"), re.M)
    joute = Rehearsal("joute", {}, dice=[])
    joute.post("Aliénor", "Je m’inscris (Force 6, Charisme 5, Intelligence 4)")
    joute.post("Colin", "Je m’inscris (Force 5, Charisme 6, Intelligence 4)")
    joute.deadline()
    sent = re.sub(r"\[/?b\]", "", joute.pm("Aliénor", order).private["Aliénor"])
    assert " ".join(" ".join(answer).split()) in " ".join(sent.split())
