"""`export` and `forget`."""

import os
import sys
from pathlib import Path

from parsers.errors import Explained, Invalid
from service.cli import upkeep
from service.cli.language import complain, either, show
from service.practice.export import scenario_of
from service.rules.catalog import FETE
from service.store import backups
from service.worker.admin.actions import PATIENCE, find_game
from service.worker.admin.erasure import Erasure, find
from service.worker.documents import record_of
from service.worker.herald import Herald
from service.worker.referee import traces

# `export`: finding the game, and putting its scenario where it was asked for.

_SECRETS = Explained(
    "This game is still running: its scenario holds the seed and secret orders; show no player.",
    "Cette partie est en cours : son scénario contient la graine et des ordres secrets ; "
    "ne le montrez à aucun joueur.",
)
_GAPS = Explained(
    "Messages that `heraut forget` has erased are left out; the game ends the same without them.",
    "Les messages effacés par « heraut forget » sont omis ; la partie finit de même sans eux.",
)


def export(herald: Herald, ref: str, output: Path | None) -> None:
    with herald.db.reading() as tx:
        row = find_game(tx, herald, ref)
        record, past = record_of(row), traces.read(tx, row)
    if row.game == FETE:
        raise Invalid(
            f"{row.ref} is a fête; export each of its games, which `heraut status` lists.",
            f"{row.ref} est une fête ; exportez chacune de ses parties (voir « heraut status »).",
        )
    if past is None:
        raise Explained(
            f"{row.ref} cannot be exported: the release that opened it did not keep its steps.",
            f"{row.ref} ne s’exporte pas : la version qui l’a ouverte n’en gardait pas les étapes.",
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


def _save(content: bytes, file: Path) -> None:
    """A new file, since only a new one is sure to have no other reader."""
    try:
        descriptor = os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "wb") as opened:
            opened.write(content)
    except FileExistsError:
        raise Invalid(
            f"--output: {file} exists already; remove it, or choose another name.",
            f"--output : {file} existe déjà ; supprimez-le, ou choisissez un autre nom.",
        ) from None
    except OSError as error:
        raise Invalid(
            f"--output: {file} cannot be written ({error.strerror}); check the path.",
            f"--output : {file} ne peut être écrit ; vérifiez son chemin et ses droits.",
        ) from None


# `forget`: saying what would go, asking, and erasing it.

_KINDS = {
    "messages": ("messages, with their subjects and images", "messages, avec sujets et images"),
    "entries": ("journal entries", "lignes de journal"),
    "notices": ("notices", "avis"),
    "letters": ("copies of the herald's posts and PMs", "copies des messages du héraut"),
    "drafts": ("drafts of a game", "brouillons de partie"),
    "states": ("states of games", "états de parties"),
}


def forget(herald: Herald, forum: str, name: str, *, asks: bool) -> None:
    station = herald.station(forum)
    with station.db.trying() as tx:
        trial = Erasure(tx, station, find(tx, forum, name))
        trial.run()
    if trial.erased.total():
        _describe(trial)
        if asks and not _agrees():
            raise Explained(
                "Nothing is erased; answer yes, or give --yes.",
                "Rien n’est effacé ; répondez oui, ou ajoutez --yes.",
            )
        # No tick may be holding, and about to store again, what is being erased.
        with herald.holding(forum, PATIENCE) as holder, holder.db.writing() as tx:
            Erasure(tx, holder, trial.author).run()
        backups.discard(herald.db)
    herald.db.backend.scour()
    for alert in upkeep.back_up(herald):
        complain(alert)
    show(
        either(
            f"Texts by {trial.author} now remain only on the forum and in backups that you made.",
            f"Il ne reste de textes de {trial.author} que sur le forum et dans vos propres copies.",
        )
    )


def _describe(trial: Erasure) -> None:
    show(either(f"To erase, for {trial.author}:", f"À effacer, pour {trial.author} :"))
    colon = either(":", " :")
    for kind, wordings in _KINDS.items():
        if count := trial.erased[kind]:
            show(f"    {either(*wordings)}{colon} {count}")
    if trial.games:
        show(f"{either('In', 'Dans')}{colon} {', '.join(trial.games)}")


def _agrees() -> bool:
    try:
        answer = input(either("Erase for good? [y/N] ", "Effacer sans retour ? [o/N] "))
    except EOFError:
        return False
    return answer.strip().lower() in ("y", "yes", "o", "oui")
