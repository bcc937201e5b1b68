import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.french.terms import Figure
from parsers.moves import joute
from parsers.moves.joute import Order, Zone
from parsers.moves.joute_annonce import HIMSELF, Annonce, Prayer
from parsers.moves.sign_up import SignUp
from tests.parsers.moves.shorthands import Reader

READER = Reader(joute, "Gauvain", ["Mahaut"])


@pytest.mark.parametrize(
    "message",
    [
        "Je vise l'épaule, je protège le cou",
        "Je protège mon cou et vise son épaule",
        "épaule visée, cou protégé",
        "Cible : épaule / Protection : cou",
        "Zone visée :\népaule\nZone protégée :\ncou",
        "visée épaule protégée cou",
        "Attaque 11 à l'épaule, Défense 8 au cou",
        "Attaque : 11 (épaule)\nDéfense : 8 (cou)",
        "J'attaque l'épaule et je défends le cou",
        "je vise l'epuale, je protge le cou",
        "Je vise, comme toujours, l'épaule ; je couvre ma gorge.",
        "Je ne vise pas la tête mais l'épaule. Je protège le cou.",
        "Tête baissée sur son cheval blanc, il vise l'épaule, torse bombé, et protège son cou.",
        "Je vise de ma lance son épaule et je couvre de mon écu mon cou",
        "La dernière fois ma tête a souffert. Je vise l'épaule, je protège le cou. Est-ce bon ?",
        "Attaque 11 Défense 8 vise épaule protège cou",
        "jvise lepaule jprotege le cou",
        "C'est l'épaule que je vise et le cou que je protège.",
        "Elle va sûrement viser le cou, donc je protège le cou. Je vise l'épaule.",
        "Comme il protège toujours la tête je vise l'épaule et je protège le cou",
        "Elle va viser mon cou, donc je protège le cou et je vise l'épaule.",
    ],
)
def test_zones(message):
    order = READER.best(message, Order, is_private=True)
    assert (order.aimed, order.guarded) == ((Zone.SHOULDER,), (Zone.NECK,))


@pytest.mark.parametrize(
    ("message", "aimed", "guarded"),
    [
        ("je vise et je protège le torse", 1, 1),
        ("je vise la tête ou le cou, je protège le flanc", 2, 1),
        ("je vise la tête, je protège le cou et le torse", 1, 2),
        ("je vise la tête, le cou, je protège le flanc", 2, 1),
        ("je vise les jambes, je protège le flanc", 0, 1),
        ("Attaque 11, Défense 8, tête, torse", 0, 0),
        ("je vise tout sauf le cou, je protège le cou", 0, 1),
        ("Attaque 11. Mahaut vise le cou et protège le flanc.", 0, 0),
        ("Attaque 11. Si je vise la tête et protège le cou, est-ce permis ?", 0, 0),
    ],
)
def test_how_many_zones(message, aimed, guarded):
    order = READER.best(message, Order, is_private=True)
    assert (len(order.aimed), len(order.guarded)) == (aimed, guarded)


@pytest.mark.parametrize(
    ("message", "signed"),
    [
        ("Attaque 11 - Défense 8", False),
        ("A11 D8", False),
        ("+11 force, +8 charisme", True),
        ("+11 en force et +8 en charisme", True),
        ("Attaque : tête (11)\nDéfense : cou (8)", False),
        ("J'attaque à 11, je défends à 8", False),
        ("passe 2 attaque 11 défense 8", False),
        ("onze en attaque, huit en défense", False),
        ("Attaque 8+3, Défense 6 + 2 = 8", False),
        ("Attaque 11 (8+3), Défense 8 (6+2)", False),
        ("att + 11, déf : +8", True),
        ("+11 en attaque et +8 pour la défense", True),
    ],
)
def test_figures(message, signed):
    order = READER.best(message, Order, is_private=True)
    assert (order.attack, order.defence) == ((Figure(11, signed),), (Figure(8, signed),))


@pytest.mark.parametrize(
    ("message", "honour"),
    [
        ("Je défends l'honneur de ma douce Ysabeau, qui me regarde.", "Ysabeau"),
        ("Je défendrai fièrement l'honneur d'Ysabeau de Brie en cette lice", "Ysabeau de Brie"),
        ("je porte les couleurs de dame ysabeau", "Ysabeau"),
        ("Je joute pour l'honneur de ma promise, dame Ysabeau !", "Ysabeau"),
        ("Gauvain portait les couleurs de la belle Ysabeau.", "Ysabeau"),
        ("Il défend l'honneur du comte de Foix.", "comte de Foix"),
        ("C'est l'honneur de Mahaut que je défends.", "Mahaut"),
        ("Honneur : dame Marie-Héloïse\nPrière : attaque", "Marie-Héloïse"),
        ("Dame Ysabeau, je porterai vos couleurs.", "Ysabeau"),
        ("Je défends l'honneur de ma mère.", "la mère de Gauvain"),
        ("Je joute pour dame Ysabeau", "Ysabeau"),
        ("Gauvain combattra pour sa douce Ysabeau, la plus belle du royaume.", "Ysabeau"),
        ("Je dédie cette joute à Ysabeau.", "Ysabeau"),
        ("Je serai le champion de dame Ysabeau.", "Ysabeau"),
        ("Pour l'honneur d'Ysabeau, en avant !", "Ysabeau"),
        ("Je joute pour Toulouse et je porte les couleurs d'Ysabeau.", "Ysabeau"),
        ("Je porte un ruban aux couleurs de dame Ysabeau.", "Ysabeau"),
        ("Salut à dame Ysabeau de Brie, dont je porte les couleurs !", "Ysabeau de Brie"),
        ("Voici Ysabeau dont je défends l'honneur.", "Ysabeau"),
        ("Je défends l'honneur de la_belle_Ysa", "la_belle_Ysa"),
        ("Je joute pour moi-même.", HIMSELF),
        ("Je défends mon propre honneur.", HIMSELF),
        ("(honneur : moi-même)", HIMSELF),
        ("Gauvain porterait ce jour ses propres couleurs.", HIMSELF),
    ],
)
def test_honour(message, honour):
    assert READER.best(message, Annonce).honours == (honour,)


ATTACK, DEFENCE = {Prayer.ATTACK}, {Prayer.DEFENCE}


@pytest.mark.parametrize(
    ("message", "prayers"),
    [
        ("Seigneur, guide ma lance !", ATTACK),
        ("Puisse saint Michel affermir mon bras.", ATTACK),
        ("Gauvain s'agenouilla et pria Aristote de soutenir son bras.", ATTACK),
        ("Je prie pour que mon coup porte.", ATTACK),
        ("Ô Très-Haut, donne force à mon bras", ATTACK),
        ("Je prie Dieu. Qu'il guide ma lance !", ATTACK),
        ("Bien en selle, je demande à Dieu\nde soutenir mon bras", ATTACK),
        ("Sainte Catherine, gardez-moi en selle", DEFENCE),
        ("Que Dieu me protège de sa lance !", DEFENCE),
        ("Que Dieu me donne la force de rester en selle", DEFENCE),
        ("Fasse le Ciel que je ne tombe point", DEFENCE),
        ("Il baissa sa lance et implora les saints de le garder en selle.", DEFENCE),
        ("Que Dieu guide ma lance et me garde en selle", ATTACK | DEFENCE),
        ("Que Dieu me vienne en aide !", set()),
        ("Très-Haut, je demande peu. Soutiens mon bras.", ATTACK),
        ("Je prie Aristote.", set()),
        ("Je prie Dieu pour mon attaque, pas pour ma défense.", ATTACK),
        ("Dieu fasse que je ne sois pas désarçonné.", DEFENCE),
        ("Pourvu que je reste en selle, mon Dieu !", DEFENCE),
        ("Que Dieu me garde de son attaque.", DEFENCE),
        ("Que Dieu m'aide à parer ses coups.", DEFENCE),
        ("Je prie Dieu que sa lance se brise sur mon écu.", DEFENCE),
        ("Dieu, donne-moi la force d'encaisser.", DEFENCE),
        ("Que Dieu m'aide à percer sa défense.", ATTACK),
        ("Que Dieu m'aide à le jeter hors de sa selle.", ATTACK),
        ("Dieu fasse que mon adversaire ne reste pas en selle.", ATTACK),
        ("Je prie Dieu que mon adversaire tombe.", ATTACK),
        ("Que saint Georges me prête sa lance !", ATTACK),
        ("Recommandation à Dieu : attaque", ATTACK),
        ("Je ne prie plus.", {Prayer.NONE}),
    ],
)
def test_prayers(message, prayers):
    found = [one.move.prayers for one in READER.readings(message, Annonce)]
    assert next((set(sides) for sides in found if sides is not None), None) == prayers


@pytest.mark.parametrize(
    "message",
    [
        "Par Aristote, mon bras ne faiblira pas !",
        "Mon Dieu, que cette selle est dure.",
        "Je joute pour le plaisir.",
        "Je me bats pour Gagner !",
        "Je combats pour Dieu et pour la Bourgogne !",
        "Je ne joute pas pour dame Ysabeau.",
        "Mahaut joute pour dame Ysabeau.",
        "Je suis pour Mahaut !",
        "Gauvain porte un toast en l'honneur du duc.",
        "Je porte un heaume aux couleurs de l'arc-en-ciel.",
        "Gauvain porte la main à son cœur devant les couleurs de France.",
        "Gauvain demande à boire, par tous les saints !",
        "Je suis le champion de Bourgogne.",
        "Gauvain craint que ce soit la dernière joute pour Mahaut.",
        "En l'honneur de dame Ysabeau, on servira du vin.",
        "Dieu merci, je suis resté en selle.",
        "Que Dieu vous garde en selle, Mahaut.",
        "Que Dieu soutienne le bras de Mahaut !",
        "Je ne prie pas Dieu de soutenir mon bras.",
        "Dois-je prier Dieu pour l'attaque ?",
        "Je vous prie de me passer ma lance.",
        "Mahaut prie Dieu de soutenir son bras.",
        "Mahaut défend l'honneur d'Ysabeau.",
        "Je ne défends l'honneur de personne.",
        "Qui défend l'honneur d'Ysabeau ?",
        "J'ai l'honneur de vous saluer.",
        "Seigneur Renaud, tenez ma lance un instant.",
        "Mahaut cria : « Je défends l'honneur de Berthe ! »",
        "Gauvain observa Mahaut. Elle pria Dieu de soutenir son bras.",
        "C'est un honneur : merci à tous.",
        "Si je gagne, je porterai les couleurs d'Ysabeau.",
    ],
)
def test_no_annonce(message):
    assert READER.sure(message, Annonce) is None


PIECES = (
    "je vise|protège|la tête|le cou|attaque|défense|+3|8|,|.|?|(|)|:|\n|ne|pas|si|et|Dieu|que|prie|"
    "honneur|de|l'|dame|Ysabeau|m'inscris|Force|annoncez-moi|«|j'abandonne|[quote]|[/quote]|défends"
).split("|")


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join))
def test_any_jumble_is_read_the_same_whatever_its_spacing(message):
    def moves(written):
        return READER.readings(written, Order, is_private=True), READER.sure(written, SignUp)

    assert moves(message) == moves(message.replace(" ", "\u00a0 "))
