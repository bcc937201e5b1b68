"""How players word their cards and orders in Battle Royal. The readings are model-labelled."""

import re

import pytest

from parsers.moves import battle_royal
from parsers.moves.battle_royal import Legacy, Scene
from parsers.moves.battle_royal_order import Order
from parsers.moves.figurines import Card
from service.rules.core.notices import Refusal
from service.rules.games.battle_royal.profiles import profile_of
from tests.parsers.moves.shorthands import NEWCOMER, Reader

NAMES = {
    8: "Agent K9",
    7: "Clément",
    1: "Oriane",
    2: "Colin le Hardi",
    3: "Gui_78",
    4: "Éloi d'Aunis",
    5: "Marchand",
    6: "R2D2",
}
SIGNS = {"M": 0} | {str(key): key for key in NAMES}
SHORT = {0: "M", None: "?"} | {key: re.split("[ _]", name)[0] for key, name in NAMES.items()}


READER = Reader(battle_royal, "Aude", NAMES, scene=Scene(False, "Ogre", SIGNS))


def is_doubtful(message):
    move = READER.sure(message, Order, is_private=True)
    return move is None or bool(move.flaw)


def reading(message):
    move = READER.best(message, Order, is_private=True)
    if move is None:
        return "none"
    acts = (
        " ".join(filter(None, (act.verb, act.target and SHORT[act.target.key], act.cell)))
        for act in move.acts
    )
    gains = (f"{name}+{'all' if n is None else int(n)}" for name, n in move.gains)
    leaves = ["laisse"] if move.leaves_body else []
    return ", ".join([*sorted(acts), *move.postures, *gains, *move.abilities, *leaves])


def pairs(table):
    return [line.replace("⏎", "\n").split(" => ") for line in table.strip().splitlines()]


ORDERS = """
Je marche jusqu'à la case K10 => marche K10
marche K 10 => marche K10
Marche : k-10 => marche K10
Mouvement : marche⏎Case : K10 => marche K10
je marche de C3 en C5 => marche C5
Je vais marcher en B2, merci ! => marche B2
Je me déplace en courant vers H4 => cours H4
je cours me cacher en A1 => cours A1
Course jusqu’en T20 => cours T20
Je file au pas de course en D12 => cours D12
je cour en D12 => cours D12
Je m'enfuis en B19 => cours B19
J'avance prudemment en F6 => va F6
Je vais en F6 => va F6
Je me déploie en S3 => place S3
Case de départ : S3 => place S3
je commence en a1⏎R2D2 => place A1
Pas en C4, en C5 => place C5
Je charge Colin ! => charge Colin
Charge sur messire Colin le Hardi => charge Colin
je vais charger Eloi => charge Éloi
Sus à Oriane ! => charge Oriane
Je fonce sur Gui_78 => charge Gui
Je me rue sur l'Ogre => charge M
charge mercenaire => charge M
je chrage le mercenaire => charge M
Charge : Marchand => charge Marchand
Charge :⏎Oriane => charge Oriane
je charge R2D2 => charge R2D2
Je charge ce lâche de Colin => charge Colin
Je charge Oriane avec bravoure => charge Oriane
Charge Oriane Posture Attaque => charge Oriane, attaque
je charge Oriane si possible => charge Oriane
Je charge Oriane en attaque => charge Oriane, attaque
Je charge Oriane en K10 => charge Oriane
J'attaque Colin => attaque Colin
Je charge Perrin => charge ?
Je charge ! => charge ?
Je ne charge pas Colin, je marche en B2 => marche B2
Au lieu de charger Colin, je marche en B2 => marche B2
Je ne cours plus en H12 mais je marche en E4 => marche E4
Je marche en B2 pour éviter la charge de Colin => marche B2
Je marche en B2 pour fuir Colin => marche B2
Ça marche ! Je charge Colin. => charge Colin
Pour le tour en cours : je charge Colin => charge Colin
Je pille Colin => pille Colin
Je fouille le cadavre d'Oriane et je repars en C9 => pille Oriane C9
pille le corps du mercenaire puis K12 => pille M K12
Pillage de Gui, puis en B2 => pille Gui B2
je pille Colin puis je cours en B2 => pille Colin B2
Je tente de me désengager vers L4 => désengage L4
désengagement L4, posture défensive => désengage L4, défense
Je romps le combat et recule en L4 => désengage L4
Je me désengage => désengage
Je tire sur le mercenaire => tire M
Feu sur Oriane ! => tire Oriane
Je décoche une flèche sur Colin => tire Colin
Je vise Éloi sans bouger => reste, tire Éloi
bouge pas tire sur Gui => reste, tire Gui
marche en E4 tir sur Oriane => marche E4, tire Oriane
Je reste où je suis => reste
Je passe mon tour => reste
charge Agent K9 => charge Agent
marche en C4 et je plante une flèche dans Colin => marche C4, tire Colin
Je ne bouge pas, et si Colin approche je le charge => doubt
Je charge Colin parce qu'il attaque Oriane => charge Colin
Colin me charge, donc je cours en T1 => cours T1
J'ai couru en C4, maintenant je tire sur Colin => tire Colin
Je cours en C4, Colin attaque Oriane => cours C4
cible Colin charge Oriane => charge Oriane, cible Colin
Merco : Gui => mercenaire Gui
Je reste en C4 et je tire sur Clément => reste C4, tire Clément
je charge furieusement clement => charge Clément
Je me désengage puis je marche en L4 => désengage L4
Je marche d'un pas lourd vers G7 => marche G7
Je cours en B2, loin du mercenaire⏎Oriane => cours B2
je ne bouge pas, posture déf => reste, défense
Je me mets en défense => défense
Tout en attaque ! => attaque
Posture = offensive => attaque
posture équilibre ; cible Colin ; mercenaire Oriane => cible Colin, mercenaire Oriane, équilibre
Cible : le mercenaire => cible M
cible : aucune => cible
Je frappe Colin en priorité => cible Colin
J'envoie le mercenaire sur Colin => mercenaire Colin
Le mercenaire charge Colin, et moi je marche en B2 => marche B2, mercenaire Colin
Si je contrôle le mercenaire, il attaque Oriane => mercenaire Oriane
Si j'ai le mercenaire : Oriane => mercenaire Oriane
Je cours en B2 loin du mercenaire => cours B2
Je laisse le cadavre à Colin => laisse
Je ne laisse pas le corps, je ne bouge pas => reste
gains : FOR +1, RES +1 => FOR+1, RES+1
+1 FOR +2 MOU => FOR+1, MOU+2
Gains : 2 en force et 1 en défense => FOR+2, DEF+1
Un point en attaque et un en résistance => ATT+1, RES+1
Je mets mes points en INI => INI+all
gains : RES => RES+all
Je mets mes 2 points en FOR et je charge Colin => charge Colin, FOR+2
Gains : TIR +1, tir sur Oriane => tire Oriane, TIR+1
gains : DEF +1, posture : attaque => attaque, DEF+1
gains : aucun, je ne bouge pas => reste
Compétence : charge bestiale => charge bestiale
Je lui prends son tir instinctif et je tire sur Gui => tire Gui, tir instinctif
compétence : régénération, marche en B2 => marche B2, régénération
compétence : vol => doubt
gains : charisme +1 => doubt
posture : berserk => doubt
Je charge Colin ou Oriane => doubt
Je tire sur Colin et Oriane => doubt
marche en B2 ou B3 => doubt
posture attaque ou défense => doubt
Si Colin approche, je cours en A1 => doubt
Je charge Colin, sinon je marche en B2 => doubt
Est-ce que je peux charger Colin ? => none
Je ne charge pas Colin => none
Merci, ça marche ! => none
Je réfléchis, il y a 2 options => none
Quel est le MOU du mercenaire ? => none
charge 3 => charge Gui
Je charge le n°1, posture attaque => charge Oriane, attaque
Je charge le 4. Posture : défense => charge Éloi, défense
marche en B2 et tir sur #4 => marche B2, tire Éloi
tire sur M => tire M
pille le corps du 1 puis K12 => pille Oriane K12
charge le 1 (Oriane) => charge Oriane
charge le 12 => charge ?
charge le 1 ou le 3 => doubt
tire sur 1 et 3 => doubt
1) charge⏎3) posture attaque => charge ?, attaque
Je charge M. Perrin => charge ?
je charge la figurine d'Oriane => charge Oriane
je vise Oriane et je tire => tire Oriane
marche en B2 et je bombarde Colin => doubt
marche en B2 puis arrose Oriane => doubt
posture attaque, j'étripe le mercenaire => doubt
posture défense, je fuis vers le nord => doubt
Je marche en B2 et je salue Oriane => marche B2
Désolé Colin, je charge Oriane. Pauvre Oriane ! => charge Oriane
Je fonce ! Je charge Colin => charge Colin
L'Ogre charge Colin => mercenaire Colin
marche en B2, et que le merco se rue sur Oriane => marche B2, mercenaire Oriane
Le mercenaire court vers K10, je ne bouge pas => reste
charge le n° 3 posture attaque => charge Gui, attaque
tire sur le mercenaire, cible : Colin => cible Colin, tire M
Mercenaire -> charge Colin => mercenaire Colin
Le mercenaire me charge donc je cours en A1 => cours A1
marche en B2, tir sur colinn => doubt
posture attaque, charger colinn => doubt
Je charge Colin, je vais massacrer Colin => charge Colin
je charge Colin avec le mercenaire => doubt
Que le mercenaire aille vite charger Colin => mercenaire Colin
Posture : défense. Je fuis vers le nord. => doubt
Posture : attaque. Je charge le gros. => charge ?, attaque
Au prochain tour, je marche en B2 et je tire sur Gui => marche B2, tire Gui
Je suis en C3, posture défense => place C3, défense
Je me charge de Colin => charge Colin
Aude avança en C4 et tira sur Colin => tire Colin, va C4
Posture attaque. Aude se jeta sur Colin => charge Colin, attaque
Aude passe son tour => reste
Aude s'enfuit vers le nord, posture défense => doubt
Aude recule derrière son bouclier. Posture défense. => défense
Je fonce droit sur Colin en C7 => charge Colin
Je vais au contact d'Oriane => charge Oriane
Je cours charger Colin => charge Colin
Je tire à bout portant sur Colin => tire Colin
marche en B2, je tire une flèche dans le dos de Colin => marche B2, tire Colin
Je charge ! Je charge Colin. => charge Colin
C'est Oriane que je charge => charge Oriane
Colin protège Oriane, je la charge => charge ?
Colin fuit devant le gros, je le charge => charge Colin
Je me faufile en E3 => va E3
Depuis C3, je marche en E3 derrière le décor en F3 => marche E3
Je cours loin de C7 => doubt
Pourriez-vous me placer en C3 ? => place C3
Au prochain tour je charge Colin, posture attaque => charge Colin, attaque
Au prochain tour je charge Colin. Pour l'instant, posture défense => défense
Demain je charge Colin => none
je charge Colin à demain => charge Colin
marche en B2 on verra plus tard => marche B2
J'aurais dû charger Colin => none
Je cours direction E3 => cours E3
Je fuis le combat vers C4 => désengage C4
Je me désengage en C4, si ça rate tant pis => désengage C4
Aude marcha en C4. Elle banda son arc et tira sur Colin. => marche C4, tire Colin
Je marche en E3 puis je ne bouge plus => marche E3
Colin ne bouge pas, je charge Colin => charge Colin
Je me demande si je charge Colin => none
Posture défense. Je bombarde Colin. => doubt
Posture défense. Aude sourit à Colin. => défense
Posture défense. Oriane bombarde Colin. => défense
Posture attaque. Aude se jette sur le gros. => doubt
posture attaque, je saute sur l'occasion => attaque
Colin, charge le mercenaire ! => none
Messire Colin, marche en K10 et tire sur Oriane => none
Colin, ne bouge pas ! Je cours en A1. => cours A1
Colin, charge le mercenaire, moi je marche en B2 => marche B2
Colin, je charge le mercenaire ! => charge M
aide => none
détail => none
"""


@pytest.mark.parametrize(("message", "expected"), pairs(ORDERS))
def test_an_order(message, expected):
    if expected in ("doubt", "none"):
        assert is_doubtful(message)
    else:
        assert reading(message) == expected


CHAT = """
Je file au boulot.
Je pars en vacances, désolée du retard.
Je vise la victoire !
Je tire la langue à Colin.
Je charge mon arbalète.
je cours toute la journée en ce moment
Je connais Colin, il va fuir.
J'embête Colin pour rire.
Je soigne ma grippe.
On verra si le mercenaire me charge.
Belle charge de Colin au tour dernier.
Joli tir sur Colin, Oriane.
Au prochain tour, je charge Colin.
Demain je tire sur Colin.
Colin est en K12.
À l'attaque !
+1 pour l'ambiance !
Ma compétence ne sert à rien.
Prochain tour : charge Colin
Au prochain tour, posture attaque.
Je chargerai Colin plus tard.
Je pourrais charger Colin, mais non.
J'attends la charge de Colin.
Aude charge son arbalète.
"""


@pytest.mark.parametrize("chat", CHAT.strip().splitlines())
def test_chat_beside_an_order_changes_nothing(chat):
    assert reading(f"Je marche en B2. {chat}") == "marche B2"
    assert reading(f"Je tire sur Gui\n{chat}") == "tire Gui"


@pytest.mark.parametrize(
    "chat",
    ["au prochain tour je charge Colin", "je charge mon arbalète", "j'ai peur de charger Colin"],
)
def test_chat_beside_a_posture_moves_nobody(chat):
    assert reading(f"posture défense, {chat}") == "défense"


IN_PUBLIC = """
Je cours en K10 => order
Bon, je charge Colin => order
posture : attaque => order
Je ne bouge pas. => order
Oriane charge son arbalète en sifflotant. => story
Colin charge Oriane en hurlant, la hache haute. => story
Belle charge, Colin ! => story
Aude courut en K10. => story
Le mercenaire est en J13, attention à vous => story
Je tire mon chapeau à Oriane => story
Je marche vers mon destin. => story
Tu devrais courir en A1, Colin => story
Colin court en K10, le lâche ! => story
Qui charge le mercenaire avec moi ? => story
"""


@pytest.mark.parametrize(("message", "expected"), pairs(IN_PUBLIC))
def test_the_topic_tells_an_order_from_a_story(message, expected):
    assert ("order" if READER.sure(message, Order) else "story") == expected


FIGURES = "MOU 10, INI 3, ATT 3, FOR 6, DEF 3, RES 6, COU 3, DIS 4, PA 17"
CARDS = """
Je m'inscris avec un piquier (#) => Piquier (#)
Je participe avec « Piquier » (#). Que le sort me soit doux ! => Piquier (#)
Avec joie.⏎Piquier⏎#⏎Compétences : éclaireuse et bravoure => Piquier (#, bravoure, éclaireur)
Je m'inscris avec Piquier (#), il se battra avec bravoure => Piquier (#)
Je m'inscris avec Piquier (#, sans compétence) => Piquier (#)
Je m'inscris avec Piquier (#) + ambidextre => Piquier (#, ambidextre)
Piquier (MOU10 INI3 ATT/FOR 3/6 DEF/RES 3/6 TIR - COU3 DIS4 17PA) => Piquier (#)
Piquier (#, TIR 2, arc FOR 3, 20-40-60) => Piquier (%, arme FOR 3 portée 20/40/60)
Piquier (#, TIR 0, Régénération/5) => Piquier (#, régénération)
Piquier (#, coup de maître de la mort) => card_unknown
Piquier (#, TIR 2) => card_weapon
Piquier (#, PEUR 5) => card_courage_and_fear
Piquier (#, FOR 7) => card_value_twice
Piquier (#, TIR 21, arme FOR 3 portée 20/40/60) => card_value
Piquier (#, personnage) => card_forbidden
Piquier (#)⏎Artefact : anneau de feu => card_forbidden
Piquier (#)⏎Compétences : bravoure, fanatisme => card_unknown
Piquier (#)⏎Compétence : fanatisme => card_unknown
Piquier (# | tueur né | dur à cuire) => Piquier (#, dur à cuire, tueur né)
Piquier (#, redoublant) => card_unknown
"""


@pytest.mark.parametrize(("message", "expected"), pairs(CARDS))
def test_a_card(message, expected):
    try:
        read = profile_of(READER.best(message.replace("#", FIGURES), Card, **NEWCOMER)).written
    except Refusal as refusal:
        read = refusal.reason
    assert read == expected.replace("#", FIGURES).replace("%", FIGURES.replace("COU", "TIR 2, COU"))


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Je la baptise « Rose de Fer » !", Legacy("Rose de Fer", None)),
        ("Je le nomme Sans-Peur, il redouble", Legacy("Sans-Peur", True)),
        ("Je le fais redoubler", Legacy(None, True)),
        ("Elle ne redouble pas", Legacy(None, False)),
        ("La pluie redouble de violence", None),
        ("Comment je le nomme ?", None),
    ],
)
def test_the_winners_legacy(message, expected):
    assert READER.best(message, Legacy, scene=Scene(is_over=True)) == expected
