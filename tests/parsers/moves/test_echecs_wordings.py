"""Model-labelled wordings, each with the order that it comes to on a given board."""

import pytest

from parsers.moves import echecs
from parsers.moves.echecs import Enlistment, Order, Scene, Side
from service.rules.core.notices import Refusal
from service.rules.games.echecs.orders import OrderReader, mise_of
from service.rules.games.echecs.position import USUAL, Corps, notation, set_up
from service.rules.games.echecs.state import Captain
from tests.parsers.moves.shorthands import NEWCOMER, Reader

# White may castle both ways, promote on b8, and take on d5 and h5.
OPEN = "4k3/1P6/8/3p3n/4P3/2N5/3Q1PP1/R3K2R"
READER = Reader(
    echecs, "Oriane", ["Bertrand de Born", "Gui_78", "Le Fou"], scene=Scene(set(), False)
)
# It is not played as it stands: there is no order in it, or it is asked about, or refused.
NOT_TAKEN = ("nothing", "set aside", "unclear", "vague mise")
WHITE = Captain(key=1, member=1, name="Oriane", side=Side.WHITE, corps=list(Corps))


def reading(message, placement, read=READER.best):
    position = set_up(placement)
    scene = Scene(position.squares_of(Side.WHITE), False)
    move = read(message, Order, is_private=True, scene=scene)
    if move is None or move.unclear or move.vague_mise:
        return "not taken"
    try:
        moves = OrderReader(position, WHITE, [WHITE]).order(move.wishes)
        mise = [f"mise {mise_of(move.mises)}"] if move.mises else []
    except Refusal as refusal:
        return refusal.reason
    return " ".join([*(notation(position, m) for m in moves), *["stays"] * move.stays, *mise])


AT_THE_START = {
    "e2-e4": [
        "e2 e4", "E2 - E4", "e2>e4", "e2 => e4", "e2/e4", "Pe4", "pion e4", "1. e4 !",
        "Le pion e2\nva en e4", "Mon pion en e2 avance en e4", "de e2 à e4", "d'e2 vers e4",
        "j'avance le pion e2 de deux cases", "Le pion du roi avance de 2 cases", "pion e en e4",
        "Tour 1 : e4", "Pour ce tour, e4", "À mon tour : e4", "Tour n°1\ne4", "e4 au lieu de d4",
        "e4 et non d4", "e4, pas d4", "Je remplace d4 par e4", "e4 pour libérer mon fou en f1",
        "e4, le reste ne bouge pas", "Je ne bouge que le pion e2, en e4", "Bonjour ma dame, e4",
        "Je ne bouge rien sauf e2-e4", "e4. Mon cavalier reste en g1.", "e4\n\nDame Oriane",
        "e4. Au prochain tour je jouerai Fc4.", "e4. Est-ce que Cf3 est permis ?", "e4 (e2-e4)",
        "e4, je laisse ma tour en a1", "Je pousse e4, Gui_78", "e4 s'il vous plaît",
        "Voici mon ordre pour echecs-2 : e4", "J'annule d4, je joue e4", "Cette fois e4",
        "Le pion devant le roi avance de deux", "e4. Il va sûrement jouer c3",
        "Pour le prochain tour : e4", "e4. Pour le prochain tour, d4",
        "e4 pour ce tour, Cf3 au suivant", "e4 et le roi reste sagement en e1",
        "Au premier tour, e4", "e4, Cf3 attendra", "e4, j'aurais bien joué Cf3", "e4, même mise",
        "Oriane pousse son pion en e4", "Dame Oriane avança son pion en e4",
        "Oriane sourit. Elle pousse son pion en e4", "Oriane joue e4 car Gui a mis son fou en c5",
        "e4 au lieu de jouer d4",
        "Mise à jour : e4", "e4, mise inchangée", "e4, je donnerai ma mise plus tard",
    ],
    "Cg1-f3": [
        "cf3", "C f3", "C-f3", "♘f3", "Cgf3", "Cg1f3", "Cg1xf3", "Cf3+", "Cavalier : f3",
        "cheval g1 f3", "cavalier en f3 depuis g1", "f3 avec le cavalier",
        "f3 (cavalier)", "Mon cavalier, fier et brave, bondit en f3", "le cavalier du roi en f3",
        "Je prends mon cavalier et je le mets en f3", "Cf3 pour protéger e5", "cavallier case f3",
        "Mon destrier saute en f3",
    ],
    "Cg1-f3 Cb1-c3": [
        "cavaliers en f3 et c3", "Un cavalier en f3, l'autre en c3", "Cf3 Cc3", "Cf3 - Cc3",
        "1) Cf3 2) Cc3", "Cf3 + Cc3", "cavalier f3 cavalier c3",
    ],
    "e2-e4 d2-d4": ["e4 d4", "e4 - d4", "pions en e4 et en d4", "e2 e4 d2 d4", "e4 plus d4"],
    "e2-e4 mise 8": [
        "mise 8 e4", "e4, je mise huit", "e4, mise 8 en cas de combat", "e4 (mise : 8)", "e4 mise8",
        "e4, mise 8 au cas où", "e4, 8 de mise", "e4. Si je dois me battre, je mise 8",
    ],
    "mise 9": ["mise 9 au lieu de 5", "Je parie 9", "Mise\n9"],
    "stays": [
        "Je passe mon tour", "Je passe.", "jbouge pas", "Rien ne bouge", "pas de mouvement",
        "Je reste sur mes positions", "Je ne joue rien", "Je préfère ne pas bouger",
    ],
    "vague mise": [
        "e4, mise max", "e4, je mise tout", "e4, mise", "e4, 8", "mise 8-9", "mise +2", "mise 1O",
        "J'augmente ma mise de 2", "e4, mise entre 7 et 9",
    ],
    "stays mise 3": ["je ne bouge pas, mise 3"],
    "unclear": [
        "e4 ou d4", "e4, Nf3", "e4, Cf9", "e4, i4",
        "e4 et j'avance mon cavalier", "Ma licorne en e4",
        "e4. Non, finalement je ne bouge pas", "dmae en d3", "e4. Ou alors d4",
        "e4 ou bien je ne bouge pas", "Je ne bouge pas ou e4", "mon pion e2 avance",
        "e4, d quatre", "e4, cavalier à droite",
    ],
    "set aside": [
        "e4 ?", "Si le fou sort, e4", "Je ne joue pas e4", "e4 sinon d4", "Demain, e4",
        "J'hésite entre e4 et d4", "Tour 2 : e4",
    ],
    "nothing": [
        "Bonjour ma dame", "Je passe vous voir", "Je ne bouge pas mon roi", "Il y a 2 tours",
    ],
    "moves_twice": ["e3 e4", "Cf3, Ch3", "Cg1-f3, Cf3-e5"],
    "friend_there": ["e4, Re2", "Cd2"],
    "another_piece": ["Fg1-f3"],
    "no_piece_there": ["e3-e4", "e7-e5"],
    "out_of_reach": ["a1-a3"],
    "no_piece_fits": ["e5", "Fc4", "Ra3"],
    "no_promotion": ["e4=D"],
    "bad_mise": ["mise 7,5", "mise 21"],
    "figure_twice": ["mise 7 ou 8"],
}  # fmt: skip
IN_THE_OPEN = {
    "O-O": ["o-o", "0 - 0", "roque court", "Je roque côté roi", "Rg1", "petit roque (e1-g1)"],
    "O-O-O": ["0-0-0", "OOO", "je roque du côté de la dame", "e1c1"],
    "O-O Th1-h4": ["O-O, Th4"],
    "b7-b8=D": ["b8", "b8D", "b7-b8 =D", "pion en b8, il devient une reine"],
    "b7-b8=C": ["b8C", "b8(C)", "b8 = cavalier", "b8, promotion : cheval", "b7 en b8 cavalier"],
    "b7-b8=T": ["b8, je choisis la tour", "b8, je le promeus en tour"],
    "b7-b8=D Cc3-b5": ["b8, cavalier en b5", "b8 C b5", "b8 Cb5"],
    "e4xd5": ["ed5", "e4×d5", "e x d5", "e4:d5", "e4 prend d5", "le pion e4 mange le pion"],
    "Cc3xd5": ["cxd5", "le cavalier prend le pion", "Je prends en d5 avec mon cavalier", "C x d5"],
    "Th1xh5": [
        "Th1xCh5", "T1h5", "ma tour prend le cavalier en h5", "Je capture son cavalier h5",
        "La tour va en h5 et prend le cavalier",
        "Je prends le cavalier avec ma tour", "Txh5. Votre cavalier en h5 me gênait.",
    ],
    "Cc3xd5 Dd2xd5 e4xd5": [
    ],
    "Ta1-d1": ["Tad1", "la tour de la colonne a en d1", "Td1"],
    "Dd2-e2": ["De2", "de2", "Ma reine en e2, échec au roi !"],
    "several_moves": ["Je roque", "je prends en d5"],
    "bad_promotion": ["b8=P"],
    "unclear": ["b8=Q", "b8=N", "b8=licorne", "b8 et le roi vers", ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("message", "placement", "expected"),
    [
        pytest.param(
            message, placement, "not taken" if expected in NOT_TAKEN else expected, id=message
        )
        for placement, wordings in ((USUAL, AT_THE_START), (OPEN, IN_THE_OPEN))
        for expected, messages in wordings.items()
        for message in messages
    ],
)
def test_orders(message, placement, expected):
    read = READER.sure if expected == "not taken" else READER.best
    assert reading(message, placement, read) == expected


@pytest.mark.parametrize(
    "said",
    [
        "Bertrand joue d4", "Gui_78 va jouer d4, Cf3 et Cc3",
        "Bertrand, joue d4 !", "je laisse Bertrand jouer d4", "Le pion de Bertrand va en d4",
        "Bertrand s'occupe du cavalier en f3", "Bertrand fait le petit roque",
    ],
)  # fmt: skip
def test_what_another_player_does_is_no_part_of_an_order(said):
    assert reading(said, USUAL) == "not taken"
    assert reading(f"e4. {said}", USUAL) == "e2-e4"


@pytest.mark.parametrize(
    "message",
    [
        "Oriane joue e4", "Merci Bertrand, e4", "Pour aider Bertrand : e4",
        "Bertrand joue d4 et moi e4",
        "Bertrand joue d4, e4 pour moi", "Comme Bertrand joue d4, je joue e4",
        "Bertrand, je joue e4",
    ],
)  # fmt: skip
def test_another_players_name_takes_nothing_from_ones_own_move(message):
    assert reading(message, USUAL) == "e2-e4"


@pytest.mark.parametrize(
    ("post", "is_an_order"),
    [
        ("e2-e4, Cf3, mise 8", True),
        ("Bonsoir ! Cavalier en f3, merci", True),
        ("Le capitaine réfléchit longuement. Je joue le pion en e4, et que Dieu nous garde.", True),
        ("Je mise 8", True),
        ("Je ne bouge pas", True),
        ("Ma tour en a1 s'ennuie ferme.", False),
        ("Tu devrais jouer e4", False),
        ("Je mise 10 écus sur les noirs", False),
        ("Je ne bouge pas d'un cil quand il me regarde", False),
        ("Au tour dernier j'ai joué e4", False),
    ],
)
def test_what_is_an_order_even_in_the_topic(post, is_an_order):
    assert bool(READER.sure(post, Order)) == is_an_order


SIGN_UPS = {
    "blancs": [
        "Je m'inscris (blancs)", "Je m'inscris en blanc", "Je prends les blancs",
        "Inscription : blancs",
        "Je participe aux échecs avec les blancs",
        "Je m'inscris chez les blancs pour écraser les noirs", "Je m'inscris chez les blnacs",
        "Je m'inscris chez les blancs. Tremblez, les noirs !", "Oriane rejoint le camp des blancs.",
        "Je m'inscris chez les blancs, bonne chance aux noirs", "Je m'inscris contre les noirs",
    ],
    "noirs": [
        "Je m'inscris dans le camp noir", "Finalement je passe chez les noirs",
        "Mettez-moi chez les noirs",
        "Sur son cheval blanc, Oriane vint s'inscrire chez les noirs",
        "Je m'inscris. Équipe : noirs",
        "Je m'inscris chez les noirs plutôt que chez les blancs", "Je m'inscris noirs",
        "Je m'inscris chez les noirs avec Blanche",
        "Je m'inscris chez les noirs, les blancs vont souffrir",
    ],
    "": [
        "Oriane, vêtue de noir, vint s'inscrire",
        "Je m'inscris malgré mes cheveux blancs", "Je m'inscris. Qui joue chez les noirs ?",
    ],
    "blancs noirs": ["Je m'inscris chez les blancs ou les noirs"],
    None: [
        "Allez les blancs !", "Je ne rejoins pas les noirs", "Je prends les blancs ?",
        "Si Colin vient, je rejoins les noirs", "Colin rejoint les blancs",
        "Je parie sur les noirs",
    ],
}  # fmt: skip


@pytest.mark.parametrize(
    ("post", "expected"), [(post, sides) for sides, posts in SIGN_UPS.items() for post in posts]
)
def test_sign_ups(post, expected):
    read = READER.sure if expected is None else READER.best
    move = read(post, Enlistment, **NEWCOMER)
    assert (move and " ".join(sorted(move.sides))) == expected


@pytest.mark.parametrize("unit", ["e4 ", "Nf3, ", "cavalier "])
def test_an_endless_order_is_not_taken(unit):
    assert reading(unit * 1000, USUAL, READER.sure) in ("not taken", "e2-e4")


@pytest.mark.parametrize(
    ("message", "mises"),
    [("7", (7,)), ("Va pour sept, merci", (7,)), ("J'ai 2 questions", ()), ("aide echecs-1", ())],
)
def test_a_bare_number_answers_the_call_for_a_mise(message, mises):
    move = READER.sure(message, Order, is_private=True, scene=Scene(set(), True))
    assert (move.mises if move else ()) == mises
    assert READER.best(message, Order, is_private=True) is None
