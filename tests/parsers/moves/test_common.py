import pytest

from parsers.moves import joute, soldats
from parsers.moves.announcing import Style
from parsers.moves.commands import COMMON_VERBS, read_commands
from parsers.moves.leaving import Leave
from parsers.moves.sign_up import SignUp
from parsers.moves.soldats_cells import Call, Scene
from parsers.moves.talk import Enquiry, Wanted
from tests.parsers.moves.shorthands import NEWCOMER, Reader

OTHERS = {1: "Aliénor", 2: "Mahaut"}
# In the soldats a sign-up takes no figures, and so has nothing to show but its words.
NEW = Reader(
    soldats, "Gauvain le Preux", OTHERS, scene=Scene(Call.NOTHING, False, True), **NEWCOMER
)
KNIGHT = Reader(joute, "Gauvain le Preux", OTHERS)
WITHDRAWS, FORFEITS = Leave(withdraws=True), Leave()


@pytest.mark.parametrize(
    "message",
    [
        "Je m'inscris !",
        "Sans hésiter, je m'inscris.",
        "Je ne suis pas bien doué mais je m'inscrit",
        "je m'incris",
        "Je souhaiterais m'inscrire à cette joute, s'il reste de la place.",
        "Bonjour, j'aimerais bien participer",
        "Je participe au tournoi, bien sûr",
        "J'en suis !",
        "moi je joue !",
        "Je veux jouer !",
        "Quelle bonne idée ! Oh oui, je veux bien jouer avec vous.",
        "Je serai des vôtres.",
        "Je viens prendre part aux joutes",
        "Comptez sur moi pour le tournoi",
        "Merci de bien vouloir m'inscrire",
        "Vous pouvez m'inscrire",
        "j'aimerai m'inscrire",
        "Veuillez noter mon inscription",
        "Veuillez m'inscrire, je vous prie.",
        "Inscris-moi, héraut",
        "Bonjour, pouvez-vous m'inscrire ?",
        "Héraut, auriez-vous la bonté de noter mon nom ?",
        "est-ce que tu peux m'inscrire stp ??",
        "Je m'inscris, c'est bien ici ?",
        "Je m'inscris (il reste de la place ?)",
        "Je m'inscris, on verra si je tiens en selle.",
        "Quel si beau tournoi, je m'inscris",
        "Même si mon cheval boite, je m'inscris.",
        "Gauvain vint s'inscrire.",
        "Gauvain salua Aliénor, puis s'inscrivit.",
        "Gauvain mit pied à terre. Il s'inscrivit sans un mot.",
        "Le chevalier s'avança vers le héraut pour s'inscrire.",
        "Poussé par Mahaut, Gauvain s'inscrit.",
        "Gauvain n'hésita pas à s'inscrire.",
        "Je m'inscris quand même.",
        "Je m'inscris aussi si c'est pas trop tard",
        "Comptez-moi parmi les participants",
        "Je rejoins la partie",
        "Je suis partant pour le tournoi",
        "Je viens de loin pour m'inscrire.",
        "C'est avec joie que je m'inscris.",
        "L'an dernier j'ai perdu, mais cette année je participe !",
    ],
)
def test_a_sign_up_is_declared(message):
    assert NEW.best(message, SignUp).declared


@pytest.mark.parametrize(
    "message",
    [
        "Je ne m'inscris pas.",
        "Je m'inscris pas cette fois",
        "Jamais je ne participe à ces choses",
        "Je m'inscris où ?",
        "Est-ce que je participe ?",
        "Puis-je encore m'inscrire ?",
        "Quand pouvez-vous m'inscrire ?",
        "Pourquoi voulez-vous m'inscrire ?",
        "Mahaut, peux-tu m'inscrire ?",
        "Si mon cheval guérit, pourriez-vous m'inscrire ?",
        "Si Aliénor vient, je m'inscris.",
        "Je m'inscris si Mahaut s'inscrit.",
        "Je m'inscris peut-être",
        "Je m'inscris demain, promis.",
        "Tu devrais t'inscrire, Mahaut.",
        "Il faut écrire : je m'inscris (Force 8, Charisme 6, Intelligence 5)",
        "Si je m'inscris avec Force 8, Charisme 6, Intelligence 5, ai-je une chance ?",
        "Je ne m'inscris pas. Avec Force 2, Charisme 1 et Intelligence 3, ce serait folie.",
        "Aliénor a Force 8, Charisme 6, Intelligence 5 : redoutable.",
        "Force 8 et Charisme 6 suffisent-ils ?",
        "Je m'inscris en faux contre ces rumeurs.",
        "Je participe à la liesse générale.",
        "Gauvain regarde Aliénor s'inscrire.",
        "Gauvain sourit quand Mahaut vint s'inscrire.",
        "Mahaut vint s'inscrire.",
        "Lancelot vint s'inscrire.",
        "Mon cousin s'inscrit aussi.",
        "Gauvain hésite à s'inscrire.",
        "Gauvain faillit s'inscrire.",
        "Je participe rarement à ces jeux.",
        "Je m'inscris pour la suivante.",
        "Je suis partant pour une bière.",
        "Je m'inscris... ou pas !",
        "Je m'inscris ! Non je rigole.",
        "Gauvain aurait voulu s'inscrire.",
        "Gauvain songea à s'inscrire, puis y renonça.",
        "Je suis trop vieux pour m'inscrire.",
        "Pour m'inscrire il me faudrait un cheval.",
        "Je me demande si je m'inscris.",
        "On verra si je participe",
        "Force 9 et Intelligence 0, ça promet Mahaut !",
        "Gauvain ne vint pas s'inscrire.",
        "Encore un qui s'inscrit !",
        "J'en suis fort aise.",
        "Moi je joue du luth.",
        "Les autres travaillent, moi je joue !",
        "Je veux jouer, mais je n'ai pas le temps.",
        "Je veux jouer ! Non je rigole.",
        "Je prends part à votre peine.",
        "Comptez sur moi pour vous applaudir.",
        "Je serai des vôtres l'an prochain.",
        "Je participe en tant que spectateur.",
        "L'an dernier je me suis inscrit, pour mon malheur.",
        "Mahaut m'a dit « je m'inscris » et a filé.",
        "À vingt ans j'avais Force 9, Charisme 9, Intelligence 2.",
        "Lancelot affiche Force 9, Charisme 9, Intelligence 9.",
        "Il a la force de dix hommes et le charisme de trois ducs.",
    ],
)
def test_no_sign_up(message):
    assert NEW.sure(message, SignUp) is None
    assert KNIGHT.sure(message, SignUp, **NEWCOMER) is None


def test_a_player_who_wants_to_play_does_not_sign_up_again():
    assert NEW.best("Moi je joue !", SignUp, is_seated=True, is_playing=True) is None


@pytest.mark.parametrize(
    "message",
    [
        "F8 C6 I5",
        "f:8/c:6/i:5",
        "F8-C6-I5",
        "8F 6C 5I",
        "For. 8, Cha. 6, Int... 5",
        "Force - 8\nCharisme - 6\nIntelligence - 5",
        "8 force 6 charisme 5 intelligence",
        "8 points de force, 6 de charisme et 5 d'intelligence",
        "Niveau 2 Force 8 Charisme 6 Intelligence 5",
        "huit en force, six en charisme, cinq en intelligence",
        "Ma force est de 8, mon charisme de 6 et mon intelligence de 5",
        "Froce 8, charisme (6), intel = 5",
        "On s'inscrit ici ? Force 8, Charisme 6, Intelligence 5",
        "Reste-t-il une place ? Si oui voici mes points : Force 8, Charisme 6, Intelligence 5",
        "Force\n8\nCharisme\n6\nIntelligence\n5",
        "Je sors de la forge, 3 écus en poche. Force 8, Charisme 6, Intelligence 5",
    ],
)
def test_characteristics(message):
    values = KNIGHT.best(message, SignUp, **NEWCOMER).values
    assert values == {"force": (8,), "charisme": (6,), "intelligence": (5,)}


@pytest.mark.parametrize(
    ("message", "leaving"),
    [
        ("Je me désinscris.", WITHDRAWS),
        ("je dois hélas me désinscrire", WITHDRAWS),
        ("Je retire mon inscription", WITHDRAWS),
        ("Désinscrivez-moi svp", WITHDRAWS),
        ("Pourriez-vous me désinscrire ?", WITHDRAWS),
        ("Merci d'annuler ma participation", WITHDRAWS),
        ("Je dois retirer mon inscription.", WITHDRAWS),
        ("Veuillez me rayer de la liste", WITHDRAWS),
        ("Rayez mon nom de vos tablettes", WITHDRAWS),
        ("Retirez mon nom de votre bouche, manant !", None),
        ("Je me demande si j'abandonne.", None),
        ("Retirez-moi des inscrits", WITHDRAWS),
        ("J'abandonne alors ma main à la vôtre", None),
        ("J'abandonne ici toute retenue.", None),
        ("J'abandonne la partie de dés pour venir danser.", None),
        ("Je me retire de la danse un instant.", None),
        ("Je me retire du bal des ombres…", None),
        ("J'abandonne le jeu de la séduction.", None),
        ("Je me retire du bal.", FORFEITS),
        ("Je me retire du bal dès ce soir.", FORFEITS),
        ("J'abandonne le jeu d'échecs.", FORFEITS),
        ("J'abandonne donc la partie.", FORFEITS),
        ("Comment annuler mon inscription ?", None),
        ("Merci de ne pas annuler mon inscription", None),
        ("Désolé, je me désiste.", WITHDRAWS),
        ("Je me désiste de mes droits sur ce fief", None),
        ("J'abandone", FORFEITS),
        ("J'abandonne le tournoi, désolé", FORFEITS),
        ("J'abandonne faute de temps", FORFEITS),
        ("Je suis contraint d'abandonner.", FORFEITS),
        ("Je n'en peux plus, je déclare forfait", FORFEITS),
        ("J'abandonne\nMerci à tous", FORFEITS),
        ("Je ne me désinscris pas", None),
        ("Je n'abandonne jamais", None),
        ("J'abandonne pas !", None),
        ("Si je tombe, j'abandonne.", None),
        ("Encore un mot et j'abandonne !", None),
        ("Rendez-moi ma lance ou j'abandonne.", None),
        ("J'abandonne ?", None),
        ("Tu crois que j'abandonne !", None),
        ("J'abandonne mon heaume à mon écuyer.", None),
        ("J'abandonne, madame, mon cœur à vos soins.", None),
        ("J'abandonne\nma main à la vôtre", None),
        ("Je capitule devant tant de grâce.", None),
        ("Abandonne, Gauvain !", None),
        ("Il faudra me tuer pour que j'abandonne.", None),
        ("Dis « j'abandonne » et je t'épargne.", None),
        ("Au pire j'abandonne.", None),
        ("Je pars en vacances demain, j'abandonne.", FORFEITS),
        ("Je déménage bientôt donc je déclare forfait", FORFEITS),
        ("Demain, j'abandonne.", None),
        ("Je joue demain, puis j'abandonne.", None),
        ("Je joue demain et j'abandonne.", None),
        ("Je vous préviens quand je pars, j'abandonne alors.", None),
        ("J'abandonne... non, je plaisante.", None),
        ("Bon, j'abandonne hein", FORFEITS),
        ("Sachez que j'abandonne.", FORFEITS),
        ("jabandonne quand même", FORFEITS),
    ],
)
def test_leaving(message, leaving):
    assert bool((KNIGHT.best if leaving else KNIGHT.sure)(message, Leave)) is bool(leaving)
    assert KNIGHT.sure(message, Leave) in (leaving, None)


@pytest.mark.parametrize(
    "message",
    [
        "annoncez-moi : dame Aliénor de Brie",
        "Je m'inscris (annoncez-moi comme « dame Aliénor de Brie »). Force 8",
        "Annoncez moi sous le nom de dame Aliénor de Brie, je vous prie",
    ],
)
def test_the_name_to_be_announced_by(message):
    assert KNIGHT.sure(message, Style).name == "dame Aliénor de Brie"


@pytest.mark.parametrize(
    ("message", "enquiry"),
    [
        ("AIDE", Wanted.HELP),
        ("Bonsoir messire héraut, à l'aide !", Wanted.HELP),
        ("ou en suis je", Wanted.HELP),
        ("Détail svp", Wanted.DETAIL),
        ("Je voudrais le détail de ma passe", Wanted.DETAIL),
        ("Que Dieu me vienne en aide", None),
    ],
)
def test_enquiries(message, enquiry):
    found = KNIGHT.sure(message, Enquiry, is_private=True)
    assert (found and found.wanted) is enquiry


@pytest.mark.parametrize(
    ("message", "commands"),
    [
        ("Bonjour,\n\nClore, merci.\n\nPrévôt", [("clore", "")]),
        ("prolnoger de 24h svp", [("prolonger", "de 24h")]),
        (
            "note A :\nrime\npoésie\n\nnote B : rien\nMerci",
            [("note", "A :\nrime\npoésie"), ("note", "B : rien")],
        ),
        (
            "pour A : Attaque 5\n\nje vise le cou\nclore",
            [("pour", "A : Attaque 5\n\nje vise le cou"), ("clore", "")],
        ),
        ("pause\ngalipette", [("pause", ""), (None, "galipette")]),
        ("Bonsoir, merci de clore.\nOn reprend.", [("clore", ""), ("reprendre", "")]),
        ("J'admets le dernier message d'Aude", [("admettre", "Aude")]),
        ("rejouer la dernière passe", [("rejouer", "")]),
        ("inscrire Colin (Force : 8)", [("inscrire", "Colin : (Force : 8)")]),
        ("pour Aude : Messire,\nj'ignore tout", [("pour", "Aude : Messire,\nj'ignore tout")]),
        ("Faut-il clore ?", []),
        ("clore ?", []),
        ("Ne pas clore", []),
        ("Pause café, je reviens", []),
        ("[quote]clore[/quote]", []),
    ],
)
def test_commands(message, commands):
    assert [
        (c.verb, c.argument) for c in read_commands(message, COMMON_VERBS, "Prévôt")
    ] == commands
