"""`export`, `chronicle` and `forget`."""

import os
import sys
from pathlib import Path

from parsers.errors import Explained, Invalid, _
from service.language import complain, labelled, localised, show
from service.practice.export import scenario_of
from service.rules.catalog import FETE
from service.running import upkeep
from service.store import backups
from service.worker.admin.actions import PATIENCE, find_game
from service.worker.admin.erasure import Erasure, find
from service.worker.community.chronicle import of_game
from service.worker.documents import record_of
from service.worker.herald import Herald
from service.worker.referee import traces

# `export`: finding the game, and putting its scenario where it was asked for.

_SECRETS = Explained(
    _("This game is still running: its scenario holds the seed and secret orders; show no player.")
)
_GAPS = Explained(
    _("Messages that `heraut forget` has erased are left out; the game ends the same without them.")
)


def export(herald: Herald, ref: str, output: Path | None) -> None:
    with herald.db.reading() as tx:
        row = find_game(tx, herald, ref)
        record, past = record_of(row), traces.read(tx, row)
    if row.game == FETE:
        raise Invalid(
            _(
                "{ref} is a fête; export each of its games, which `heraut status` lists.",
                ref=row.ref,
            )
        )
    if past is None:
        raise Explained(
            _(
                "{ref} cannot be exported: the release that opened it did not keep its steps.",
                ref=row.ref,
            )
        )
    # TOML is UTF-8, whatever the terminal's encoding.
    content = scenario_of(row, record, past).encode()
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    else:
        _save(content, output)
    if past.forgotten:
        complain(_GAPS)
    if row.finished_at is None:
        complain(_SECRETS)


def chronicle(herald: Herald, ref: str, output: Path | None) -> None:
    with herald.db.reading() as tx:
        row = find_game(tx, herald, ref)
        content = of_game(tx, herald.context(row.forum), row).encode(errors="replace")
    if output is None:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    else:
        _save(content, output, mode=0o666)


def _save(content: bytes, file: Path, mode: int = 0o600) -> None:
    """A new file, since only a new one is sure to have no other reader."""
    try:
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        with os.fdopen(descriptor, "wb") as opened:
            opened.write(content)
    except FileExistsError:
        raise Invalid(
            _("--output: {file} exists already; remove it, or choose another name.", file=file)
        ) from None
    except OSError as error:
        raise Invalid(
            _(
                "--output: {file} cannot be written ({strerror}); check the path.",
                file=file,
                strerror=error.strerror,
            )
        ) from None


# `forget`: saying what would go, asking, and erasing it.

_KINDS = {
    "messages": _("messages, with their subjects and images"),
    "entries": _("journal entries"),
    "notices": _("notices"),
    "letters": _("copies of the herald's posts and PMs"),
    "drafts": _("drafts of a game"),
    "sheets": _("character sheets"),
    "states": _("states of games"),
}


def forget(herald: Herald, forum: str, name: str, *, asks: bool) -> None:
    context = herald.context(forum)
    with context.db.trying() as tx:
        trial = Erasure(tx, context, find(tx, forum, name))
        trial.run()
    if trial.erased.total():
        _describe(trial)
        if asks and not _agrees():
            raise Explained(_("Nothing is erased; answer yes, or give --yes."))
        # No tick may be holding, and about to store again, what is being erased.
        with herald.holding(forum, PATIENCE) as holder, holder.db.writing() as tx:
            Erasure(tx, holder, trial.author).run()
        backups.discard(herald.db)
    herald.db.backend.scour()
    for alert in upkeep.back_up(herald):
        complain(alert)
    show(
        localised(
            _(
                "Texts by {author} now remain only on the forum and in backups that you made.",
                author=trial.author,
            )
        )
    )


def _describe(trial: Erasure) -> None:
    show(localised(_("To erase, for {author}:", author=trial.author)))
    for kind, label in _KINDS.items():
        if count := trial.erased[kind]:
            show("    " + labelled(label, count))
    if trial.games:
        show(localised(_("In: {games}", games=", ".join(trial.games))))


def _agrees() -> bool:
    try:
        answer = input(localised(_("Erase for good? [y/N] ")))
    except EOFError:
        return False
    return answer.strip().lower() in ("y", "yes", "o", "oui")
