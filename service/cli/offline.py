"""`play` and `read`: the commands that need no database or forum."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from parsers.errors import Explained, Invalid, _, located
from parsers.pages.engines import other_engine, saved_pages
from parsers.pages.model import PageNotUnderstood, Post, Theme
from service.config import DEFAULT_ZONE, read_config
from service.language import complain, localised, show
from service.validation import read_page
from service.writing.terminal import plain


def play(files: list[Path], *, as_json: bool) -> bool:
    from service.practice.rehearsal import report
    from service.practice.scenario import read_scenario

    if as_json:
        return _each_as_json(files, lambda path: report(read_scenario(path)))
    return _each(files, _print_scenario)


def theme_for(engine: str, file: Path, forum: str | None) -> Theme:
    """That of the forum named, else of the only one that runs this engine, else the stock one."""
    if forum is None and not file.exists():
        return Theme(zone=ZoneInfo(DEFAULT_ZONE))
    config = read_config(file)
    alike = [name for name, settings in config.forums.items() if settings.software == engine]
    if forum is None and not alike:
        return Theme(zone=ZoneInfo(config.timezone))
    forum = config.forum_named(alike[0] if forum is None and len(alike) == 1 else forum)
    if forum not in alike:
        raise Invalid(
            _(
                "--forum: {forum} does not run {engine}; name its own engine.",
                forum=forum,
                engine=engine,
            )
        )
    return config.theme_of(forum)


def read(engine: str, theme: Theme, files: list[Path], *, as_json: bool) -> bool:
    def posts(path: Path) -> list[Post]:
        html = read_page(path)
        # For "yesterday" and for dates with no year.
        saved_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        try:
            return saved_pages(engine).read_topic(html, theme, saved_at)
        except PageNotUnderstood as error:
            raise other_engine(html) or error from None

    def print_posts(path: Path) -> None:
        for post in posts(path):
            _print_post(post)

    if as_json:
        return _each_as_json(files, lambda path: {"posts": list(map(_as_json, posts(path)))})
    return _each(files, print_posts)


def _as_json(post: Post) -> dict[str, Any]:
    return {
        "id": post.id,
        "author_id": post.author_id,
        "author": post.author,
        "time": post.time.isoformat(),
        "text": post.text,
    }


def _print_post(post: Post) -> None:
    account = post.author_id or localised(_("guest"))
    author = f"{post.author} ({account})"
    show(f"── {post.id} · {author} · {post.time.isoformat()}\n{post.text}")
    for rank, image in enumerate(post.images, 1):
        place = image.address or localised(
            _("attachment {attachment}", attachment=image.attachment)
        )
        show(f"[image {rank}] {place}")
    show()


def _each(files: list[Path], action: Callable[[Path], None], *, as_json: bool = False) -> bool:
    """One bad file does not stop the others. Whether all were good."""
    good = True
    for path in files:
        try:
            action(path)
        except Explained as error:
            good = False
            complain(located(path, error))
            if as_json:
                print(json.dumps({"error": localised(located(path, error))}))
    return good


def _each_as_json(files: list[Path], document: Callable[[Path], dict[str, Any]]) -> bool:
    return _each(files, lambda path: print(json.dumps(document(path))), as_json=True)


def _print_scenario(path: Path) -> None:
    from service.practice.rehearsal import Answer, rehearse
    from service.practice.scenario import read_scenario

    def print_answer(answer: Answer) -> None:
        if answer.public:
            show(f"── Héraut\n{plain(answer.public)}\n")
        for reader, text in answer.private.items():
            show(f"── Héraut → {reader} ({private})\n{plain(text)}\n")

    private = localised(_("PM"))
    outcomes = {"accepted": _("accepted"), "refused": _("refused"), "ignored": _("ignored")}
    scenario = read_scenario(path)
    rehearsal, answers = rehearse(scenario)
    show(f"══ {path}\n")
    print_answer(rehearsal.opening)
    for step, answer in zip(scenario.step, answers, strict=True):
        outcome = localised(outcomes[answer.outcome])
        if step.deadline:
            show(localised(_("── The deadline passes.\n")))
        elif step.barred:
            show(localised(_("── {barred} is unfit to fight.\n", barred=step.barred)))
        elif step.post is not None:
            show(f"── {step.by} [{outcome}]\n{step.post}\n")
        else:
            show(f"── {step.by} → Héraut ({private}) [{outcome}]\n{step.pm}\n")
        print_answer(answer)
    show(f"── Tableau\n{plain(rehearsal.tableau())}\n")
