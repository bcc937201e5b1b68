"""The list of games. Each is imported when first needed."""

from importlib import import_module
from typing import TYPE_CHECKING

from parsers.errors import Invalid, _

if TYPE_CHECKING:
    from service.rules.core.game import AnyGame

GAMES = {
    "joute": "service.rules.games.joute:Joute",
    "armure": "service.rules.games.armure:Armure",
    "escrime": "service.rules.games.escrime:Escrime",
    "attitudes": "service.rules.games.attitudes:Attitudes",
    "bal": "service.rules.games.bal:Bal",
    "bal-simple": "service.rules.games.bal_simple:BalSimple",
    "foire": "service.rules.games.foire:Foire",
    "echecs": "service.rules.games.echecs:Echecs",
    "soldats": "service.rules.games.soldats:Soldats",
    "battle-royal": "service.rules.games.battle_royal:BattleRoyal",
    "loup-garou": "service.rules.games.loup_garou:LoupGarou",
}
# An organiser's game is one of these, with the keys of his file among its options.
MODELS = {
    "epreuve": "service.rules.games.models.epreuve:Epreuve",
    "concours": "service.rules.games.models.concours:Concours",
    "loterie": "service.rules.games.models.loterie:Loterie",
    "quiz": "service.rules.games.models.quiz:Quiz",
}
# As they come from `ouvrir …`: folded, hyphenated, and without articles.
_OTHER_NAMES = {
    "armure": ("duel-en-armure", "duel-armure", "combat-en-armure"),
    "attitudes": ("trois-attitudes", "les-trois-attitudes"),
    "echecs": ("echec", "echecs-equipe", "echecs-en-equipe", "jeu-echecs", "partie-echecs"),
    "escrime": ("duel-escrime",),
    "bal-simple": ("bal-simplifie", "bal-mode-simplifie", "bal-en-mode-simplifie"),
    "foire": ("foire-des-artisans", "foire-aux-artisans", "foire-artisans", "foire-artisanale"),
    "soldats": ("les-soldats", "mdj-soldats", "jeu-des-soldats", "jeu-soldats"),
    "battle-royal": ("battle-royale", "bataille-royale", "battle"),
    "loup-garou": ("loups-garous", "loup-garous", "loups-garou", "loups", "lg"),
}


# A fête is stored and stepped as a game is, but is opened from a programme.
FETE = "fete"
DICE = "des"
_OTHERS = {FETE: "service.rules.games.fete:Fete", DICE: "service.rules.games.des:DiceTable"}
# No game of an organiser's may go by these.
RESERVED = frozenset({*GAMES, *MODELS, *_OTHERS, "palmares"})


def game_id(name: str) -> str:
    """The game that an organiser means by this name, else the name itself."""
    return next((game for game, names in _OTHER_NAMES.items() if name in names), name)


def names_of(game: str) -> tuple[str, ...]:
    return game, *_OTHER_NAMES.get(game, ())


def game_type(game: str) -> "type[AnyGame]":
    if game not in (*GAMES, *MODELS, DICE):
        known = ", ".join(GAMES)
        raise Invalid(_("game: {game!r} is unknown; choose among {known}.", game=game, known=known))
    return stored_type(game)


def stored_type(game: str) -> "type[AnyGame]":
    module, name = (GAMES | MODELS | _OTHERS)[game].split(":")
    found: type[AnyGame] = getattr(import_module(module), name)
    return found
