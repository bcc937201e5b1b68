"""What goes with every tick: backups, and the alerts that the database cannot remember."""

import hashlib
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from parsers.errors import Explained
from service.store import rolling
from service.worker.herald import Herald


def back_up(herald: Herald) -> list[Explained]:
    """What the admin must hear."""
    try:
        if herald.config.backups:
            rolling.keep_up(herald.db, herald.clock.now())
    except Explained as error:
        english = f"No backup is being made. {error.english} Or set `backups = false`."
        french = f"Nulle sauvegarde ne se fait. {error.french} Ou écrivez « backups = false »."
        return [Explained(english, french)]
    return []


def is_news(config: Path, subject: str, trouble: Explained | None) -> bool:
    """Whether this trouble begins now. A marker stands for it until it is over."""
    name = hashlib.sha256(f"{config.resolve()} {subject}".encode()).hexdigest()[:16]
    markers = [folder / f".heraut-told-{name}" for folder in (config.parent, Path(gettempdir()))]
    if trouble is None:
        for marker in markers:
            with suppress(OSError):
                marker.unlink()
        return False
    if any(marker.exists() for marker in markers):
        return False
    for marker in markers:
        with suppress(OSError):
            marker.touch(exist_ok=False)
            break
    return True
