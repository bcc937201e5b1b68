import pytest

from service.hints.examiner import examine
from service.rules.core.marks import Specimen


def rhymes(text):
    return [
        (r.first.of(text), r.second.of(text), r.extended) for r in examine(Specimen(text)).rhymes
    ]


@pytest.mark.parametrize("joint", ["\n", " "])
@pytest.mark.parametrize("plait", ["plaît", "plait"])
def test_a_whole_last_syllable_makes_a_rhyme_extended(joint, plait):
    opening = f"Madame, votre robe me {plait},{joint}"
    assert rhymes(f"{opening}bien que je sois un peu replet.") == [(plait, "replet", True)]
    assert rhymes(f"{opening}bien que mon pourpoint soit laid.") == [(plait, "laid", False)]


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Je ne vous en parlerai pas,\nmais je suivrai partout vos pas.", ["pas pas"]),
        ("Je vous attends encore, hélas,\net votre page ne vient pas.", ["hélas pas"]),
        (
            "Votre grâce éblouit ce soir\nje ne sais plus que vous dire\n"
            "j’en garde un peu d’espoir\nen voyant votre sourire",
            ["soir espoir", "dire sourire"],
        ),
        (
            "Je vous ai vue sous la lune\nAu détour du vieux chemin\n"
            "Une rose dans la main\nEt j’ai béni ma fortune",
            ["lune fortune", "chemin main"],
        ),
        ("*Je vous offre mon cœur* :wink:\n*Gardez-le sans rancoeur* ^^", ["cœur rancoeur"]),
        ("J'admire tant votre beaute\nque j'en ai perdu la sante", ["beaute sante"]),
        ("Je ne danse qu’avec Ysabeau\nqui porte le plus grand chapeau", ["Ysabeau chapeau"]),
        (
            "Les seigneurs au buffet ripaillent\net les valets sont sur la paille",
            ["ripaillent paille"],
        ),
        ("Voulez-vous avec moi danser, ou préférez-vous y penser ?", ["danser penser"]),
    ],
)
def test_rhymes_that_were_meant(text, pairs):
    assert [f"{first} {second}" for first, second, _ in rhymes(text)] == pairs


@pytest.mark.parametrize(
    "text",
    [
        "Je vous offre cette danse,\nvous me rendrez cette danse.",
        "Il aime quand elle danse,\net quand tous les autres dansent.",
        "Il entra dans la salle, attrapa une coupe et la vida. Puis il se retourna, et la salua.",
        "Elle s’était vite excusée, et puis elle avait bien dansé.",
        "La musique reprit doucement, les couples tournèrent lentement.",
        "— Bonsoir, dit-il en souriant.\n— Bonsoir, dit-elle en rougissant.",
        "Il la vit ce soir. Elle traversait la grande salle au bras de son père sans un regard pour"
        " personne ni pour les tentures du grand couloir.",
        "Nous irons jusqu’à la ville\navec toute la famille",
    ],
)
def test_chance_endings_and_repeats_are_no_rhymes(text):
    assert rhymes(text) == []
