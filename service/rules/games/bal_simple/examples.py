"""Legal moves: shown in refusals and help, and played by simulated players."""

from random import Random

from service.rules.core.state import Stage
from service.rules.core.waits import Example
from service.rules.games.bal_simple import couples
from service.rules.games.bal_simple.state import Ball, Dancer, Role
from service.rules.kits.judged_texts import Step

# Words for the herald's examples. The theme is quoted, since its gender is unknown.

COSTUMES = (
    "Je viens en paon, et prie qu’on ne marche pas sur ma roue.",
    "Je porte du velours couleur de prune, fourré d’écureuil.",
    "Mon costume est celui de l’Hiver : toile blanche et givre d’argent.",
    "J’arrive en licorne ; gare aux lustres.",
    "Ma mise est mi-partie de gueules et d’or, à longues manches.",
    "Je parais en habit de pèlerinage, mais les coquilles sont de nacre.",
    "Je porte un masque de chouette et une cape de plumes grises.",
)

# A tirade, and the réplique that answers it.
EXCHANGES = (
    (
        "Depuis matines je tourne le mot {theme} dans ma tête, {you}, comme une clef qui cherche "
        "sa serrure. Sauriez-vous, d’aventure, quelle porte elle ouvre ?",
        "Celle du cellier, {you}, si j’en juge par votre pas. Mais tournez-la encore : je n’ai "
        "jamais vu chercher avec tant de grâce.",
    ),
    (
        "Un colporteur m’a juré que le mot {theme}, dit à l’oreille, guérit de tout sauf de "
        "l’amour. Faut-il que je vous le dise, {you}, ou est-il déjà trop tard ?",
        "Trop tard d’une révérence, {you}. Gardez le remède pour les musiciens, qui toussent, et "
        "laissez-moi mon mal.",
    ),
    (
        "Je voulais rimer sur {theme} un lai de trois cents vers ; vous avez souri, et les voilà "
        "tous à l’envers. Que me restera-t-il, {you}, à vous offrir ce soir ?",
        "Votre main, {you}, qui tient moins de place et s’apprend plus vite par cœur. Nous "
        "remettrons les vers à l’endroit demain.",
    ),
    (
        "Si le roi levait un impôt sur le mot {theme}, {you}, cette salle serait ruinée avant "
        "minuit. Paieriez-vous ma part, ou me laisseriez-vous mener au cachot ?",
        "Je vous y laisserais mener, {you}, pour le plaisir de vous porter des oranges et d’avoir "
        "enfin votre conversation pour moi.",
    ),
    (
        "On a brodé {theme} sur toutes les bannières, {you}, et nul ne lève les yeux pour le "
        "lire. Devinez-vous qui retient ainsi les regards de la salle ?",
        "Le sanglier du buffet, {you}, je le crains fort. Dansons de ce côté : nous aurons au "
        "moins notre part de sa gloire.",
    ),
)


# Whom a cavalier invites when no dame is free.
_ABSENT_DAME = "dame Oriane"
# How often a dame takes a free cavalier as she signs up, rather than wait to be invited.
_BOLD = 0.3


def for_member(ball: Ball, member: int, pick: Random) -> list[Example]:
    dancer = ball.seat_of(member)
    if ball.state.stage is Stage.SIGN_UP:
        first = approach(ball, dancer, pick) if dancer else sign_up(ball, member, pick)
        # Until there is a choice, nobody is urged to vote.
        others = [seat for seat in ball.seats if seat.member != member]
        return list(filter(None, (first, vote(ball, member, pick) if len(others) > 2 else None)))
    is_open = ball.state.stage is Stage.PLAY and ball.state.step is Step.POSTING
    if is_open and dancer and dancer.in_play and ball.state.rp_of(dancer) is None:
        return [_rp(ball, dancer)]
    return []


def sign_up(ball: Ball, member: int, pick: Random) -> Example:
    """The role follows the member's number, or fills a gap."""
    cavaliers, dames = couples.free(ball, Role.CAVALIER), couples.free(ball, Role.DAME)
    is_dame = len(cavaliers) > len(dames) if len(cavaliers) != len(dames) else member % 2
    role = Role.DAME if is_dame else Role.CAVALIER
    form = f"Je m’inscris comme {role} (Charisme {pick.randint(3, 9)})"
    if role is Role.CAVALIER:
        dames = [dame for dame in dames if dame.member != member]
        form += f" et j’invite {pick.choice(dames).name if dames else _ABSENT_DAME}"
    elif cavaliers and ball.seat_of(member) is None and pick.random() < _BOLD:
        form += f" et je me présente à {pick.choice(cavaliers).name}"
    costume = COSTUMES[member % len(COSTUMES)]
    return Example("Pour vous inscrire", f"{form}. {costume}", private=False)


def approach(ball: Ball, dancer: Dancer, pick: Random) -> Example | None:
    if ball.state.partner_of(dancer):
        return None
    if dancer.role is Role.CAVALIER:
        dames = couples.free(ball, Role.DAME)
        if not dames or any(couples.invites(ball, dancer, dame) for dame in dames):
            return None
        text = f"J’invite plutôt {pick.choice(dames).name}."
        return Example("Pour changer d’invitation", text, private=False)
    cavaliers = couples.free(ball, Role.CAVALIER)
    suitors = [cavalier for cavalier in cavaliers if couples.invites(ball, cavalier, dancer)]
    if not cavaliers:
        return None
    text = f"Je me présente à {pick.choice(suitors or cavaliers).name}."
    return Example("Pour choisir votre cavalier", text, private=False)


def vote(ball: Ball, member: int, pick: Random) -> Example | None:
    others = [seat.name for seat in ball.seats if seat.member != member]
    if not others or ball.state.stage is not Stage.SIGN_UP:
        return None
    text = f"Je vote pour {pick.choice(others)}."
    return Example("Pour élire un costume", text, private=True)


def _rp(ball: Ball, dancer: Dancer) -> Example:
    """Each couple has its own exchange, so that a réplique answers its tirade."""
    place = next(n for n, pair in enumerate(ball.state.pairs()) if dancer in pair)
    first = sum(map(ord, ball.options.theme))
    tirade, replique = EXCHANGES[(first + place) % len(EXCHANGES)]
    slots = {
        "theme": f"«\u00a0{ball.options.theme}\u00a0»",
        "you": "madame" if dancer.role is Role.CAVALIER else "messire",
    }
    if ball.state.tirade_before(dancer):
        return Example("Pour votre réplique", replique.format(**slots), private=False)
    return Example("Pour votre tirade", tirade.format(**slots), private=False)
