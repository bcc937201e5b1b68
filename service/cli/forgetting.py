"""`forget`: saying what would go, asking, and erasing it."""

from parsers.errors import Explained
from service.cli import upkeep
from service.cli.speech import complain, either, show
from service.store import rolling
from service.worker.admin.commands import PATIENCE
from service.worker.admin.forgetting.authors import find
from service.worker.admin.forgetting.erasure import Erasure
from service.worker.herald import Herald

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
        rolling.discard(herald.db)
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
