"""`export`: finding the game, and putting its scenario where it was asked for."""

import os
import sys
from pathlib import Path

from parsers.errors import Explained, Invalid
from service.cli.speech import complain
from service.practice.export import scenario_of
from service.rules.catalog import FETE
from service.worker.admin.actions import find_game
from service.worker.documents import record_of
from service.worker.herald import Herald
from service.worker.referee import traces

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
