"""What is a stand and what only looks like one, and how notes are written. Model-labelled."""

import pytest

from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core.events import Channel
from tests.rules.shorthands import cases, confirmed, tried

PITCH = "Tonneaux de chêne, cerclés de châtaignier comme chez mon père."
A, B, C = (f"https://images.example/{name}.jpg" for name in "abc")
IMAGE = f"[img]{A}[/img]"
THREE = f"{IMAGE}[img]{B}[/img][img]{C}[/img]"


@pytest.fixture(scope="module")
def fair():
    fair = Rehearsal("foire", dice=[])
    fair.post("Colin", f"{PITCH}\n{THREE}")
    return fair


@pytest.mark.parametrize(
    "title",
    [
        "Mon stand",
        "MON ÉCHOPPE !!!",
        "~ Mon échope ~",
        "[center][u]Mon stnad[/u][/center]",
        "Voilà mon stand :",
        "Bonjour à tous, voici mon humble échoppe.",
        "Bonjour à tous !\nVoici mon stand.",
        "\n\n  Mon échoppe de tonnelier",
        "Oyez, oyez, approchez de mon stand !",
        "Entrez donc dans mon échoppe, gentes dames.",
        "Soyez les bienvenus dans ma petite échoppe",
        "J'ouvre mon échoppe.",
        "J'installe mon stand près de la fontaine.",
        "Je vous présente mon stand.",
        "Je vais vous présenter mon échoppe.",
        "Je m'inscris, et voici mon stand.",
        "Laissez-moi vous montrer mon échoppe",
        "Mon échoppe s'appelle « Au Bon Fût ».",
        "Mon échoppe n'a pas sa pareille dans tout le comté !",
        "Mon stand n'est pas bien grand, mais il est honnête.",
        "Vous ne trouverez pas mieux que mon échoppe !",
        "N'hésitez pas à visiter mon stand.",
        "Ne passez pas devant mon échoppe sans entrer !",
        "Si vous avez soif, venez à mon stand !",
        "Vous pouvez tout acheter dans mon échoppe.",
        "Qui veut visiter mon échoppe ?",
        "Soif ? Mon échoppe est là pour ça.",
        "Voici mon stand, qu'en dites-vous ?",
        "Je n'ai pas d'image, mais voici mon stand.",
        "Mon stand (sans image, désolé)",
        "Mon stand, pas très joli mais bon",
        "[HRP]Voici mon stand, je ne sais pas dessiner[/HRP]",
        "((désolé pour le retard))\nMon échoppe",
        '[quote="Colin"]Approchez ![/quote]\nEt voici mon stand à moi.',
        "Dans mon échoppe, on ne vend que du solide.",
        "Mon échoppe est enfin prête !",
        "Mon stand n'était pas fini, le voici complet.",
        "Mon stand arrive tout droit de Bourgogne.",
        "« Bienvenue à mon stand ! » lança Perrin.",
        "Mon échoppe est ouverte quand le soleil brille.",
        "Avec un peu de retard, mon stand :",
    ],
)
def test_a_first_line_makes_a_stand_without_an_image(fair, title):
    outcome, game = confirmed(fair, "Perrin", f"{title}\n{PITCH}")
    assert (outcome, game.players()["Perrin"]["images"]) == ("accepted", 0)


@pytest.mark.parametrize(
    "message",
    [
        "Comment je fais pour mon stand ?",
        "Est-ce que mon échoppe peut vendre des armes ?",
        "Mon stand doit-il avoir trois images ?",
        "Je peux mettre une vidéo dans mon stand ?",
        "Je posterai mon stand demain.",
        "Je poste mon stand ce week-end, promis",
        "Je monte mon échoppe dès que j'ai fini mes dessins.",
        "Mon stand arrive bientôt !",
        "Mon stand arrive !",
        "Mon échoppe est en préparation.",
        "Mon stand n'est pas encore prêt.",
        "Mon échoppe ne sera pas ouverte cette année.",
        "Mon stand sera prêt jeudi.",
        "Je n'ai pas fini mon stand.",
        "Pas le temps de faire mon stand, désolé.",
        "Je prépare mon stand.",
        "Mon stand préféré est celui de Colin !",
        "Je vais faire mon stand ce soir.",
        "Si j'ai le temps, je monte mon échoppe.",
        "Je ferai peut-être mon stand.",
        "J'hésite à ouvrir mon échoppe.",
        "L'an dernier, mon stand avait brûlé.",
        "J'aurais voulu tenir mon stand.",
        "Il suffit d'écrire « mon stand » en première ligne.",
        "Je réserve la place pour mon stand.",
        "Ce n'était pas mon stand.",
        "Je retire mon stand.",
        "Ton stand est superbe, Colin !",
        "Quelle belle échoppe !",
        "Perrin admire les stands.",
        "Mon cheval s'échappe entre les étals.",
        "Beau travail, Colin.\nÇa me rappelle mon échoppe de jadis.",
        "[quote]Mon stand[/quote]\nJoli !",
        "[s]Mon stand[/s] non, rien.",
        f'[quote="Colin"]{THREE}[/quote]Magnifique.',
        f"[quote][quote]{IMAGE}[/quote]{IMAGE}[/quote]Je plussoie.",
        f"Superbe ! [s]{IMAGE}[/s]",
        "Bravo [img]https://forum.example.org/images/smilies/icon_lol.gif[/img]",
        "Bravo 👏 :lol:",
        "Voyez [url=https://images.example/galerie]ma galerie[/url].",
        "La règle est sur https://forum.example.org/viewtopic.php?t=4",
        "Regardez [img]javascript:alert(1)[/img]",
        "Regardez [img]C:\\dessins\\stand.jpg[/img]",
        "Mes tarifs : [attachment=0]tarifs.pdf[/attachment]",
        "Je ne participe pas, je viens flâner.",
        "Ce tonneau est un (chef-d'œuvre) !",
    ],
)
def test_chat_is_no_stand(fair, message):
    assert tried(fair, "Perrin", message)[0] == "ignored"


@pytest.mark.parametrize(
    ("images", "markup"),
    cases(
        {
            (A,): [
                A,
                f"(voir {A}).",
                f"[url]{A}[/url]",
                f"[url={A}]l'atelier[/url]",
                f'[URL="{A}"]{A}[/URL]',
                f"[url={A}][img]https://images.example/vignette.png[/img][/url]",
                f"[url=https://images.example/voir][img]{A}[/img][/url]",
                f"[img=300x200]{A}[/img]",
                f"[img] {A} [/img]",
                f"{IMAGE} {IMAGE} {A}",
                f"[spoiler]{IMAGE}[/spoiler]",
                f"[quote][img]{B}[/img][/quote]{IMAGE}",
                f"[HRP]mon dessin : {IMAGE}[/HRP]",
                f"[\u2060img]{A}[\u2060/img]",
                f"{IMAGE} Je m'inscris !",
            ],
            (B, A, C): [
                f"{B}\n{IMAGE}\n[url={C}]et ceci[/url]",
                f"[list][*]{B}[*]{A}[*]{C}[/list]",
                f"[url=https://images.example/tout][img]{B}[/img]{IMAGE}[/url] {C}",
            ],
            (None, None): ["[attachment=3]a.png[/attachment][attachment=4]b.JPG[/attachment]"],
            ("https://images.example/i/42",): ["[img]https://images.example/i/42[/img]"],
        }
    ),
)
def test_images_are_shown_linked_or_attached(fair, images, markup):
    outcome, game = tried(fair, "Perrin", f"{PITCH} {markup}")
    stand = game.seats[-1].stand
    assert outcome == "accepted"
    assert tuple(image.address or image.attachment for image in stand.images) == images
    assert "images.example" not in stand.text


@pytest.mark.parametrize(
    "message",
    [
        A,
        f"[url]{A}[/url]\n[url]{B}[/url]",
        f"{IMAGE} :D",
        f"{IMAGE} !!! ✨",
        f"{THREE} (chef-d'œuvre)",
        f"{IMAGE} ((le texte suivra))",
        f"{IMAGE} https://images.example/galerie",
        f"[quote]{PITCH}[/quote]{IMAGE}",
        "[attachment=0]echoppe.jpg[/attachment]",
        "Je m'inscris !",
        "Je participe, avec mes fromages.",
    ],
)
def test_half_a_stand_is_refused(fair, message):
    assert tried(fair, "Perrin", message)[0] == "refused"


@pytest.mark.parametrize(
    ("claims", "words"),
    cases(
        {
            True: [
                "(chef d'oeuvre)",
                "([b]CHEF-D’ŒUVRE[/b])",
                "[chef-d'œuvre]",
                "(mon chef-d'œuvre !)",
                "(détail 2 : chef d'œuvre)",
                "(chef-d'oeuvre : un foudre de cent muids)",
                "(chef-d'ouvre)",
                "((chef-d'œuvre))",
                "(chef doeuvre)",
            ],
            False: [
                "Un vrai chef-d'œuvre, dit-on.",
                "(pas un chef-d'œuvre)",
                "(chef-d'œuvre ?)",
                "[quote](chef-d'œuvre)[/quote]",
            ],
        }
    ),
)
def test_a_masterpiece_is_claimed(fair, claims, words):
    _, game = tried(fair, "Perrin", f"{PITCH} {THREE} {words}")
    assert game.seats[-1].stand.claims_masterpiece is claims


@pytest.mark.parametrize(
    ("images", "message"),
    cases(
        {
            1: [
                f"Mon stand, deuxième version\n{PITCH}\n{IMAGE}",
                f"{IMAGE}\nVoici ma nouvelle échoppe. {PITCH}",
                f"Je refais mon stand :\n{PITCH} {A}",
                f"Ce n'était pas mon stand, le voici ! {PITCH} {IMAGE}",
            ],
            3: [
                f"Et celui-ci, messire, vous plaît-il ? {IMAGE}",
                f"Merci !\nTout mon stand est à vendre. {IMAGE}",
                f"Puis-je ajouter ceci à mon stand ? {IMAGE}",
                IMAGE,
                f"Mon stand\n{PITCH}",
                "Je participe à toutes les foires, madame.",
                "Ce n'est pas mon stand, messire, c'est celui du potier.",
                "Ce n'est pas mon échoppe qui sent le hareng.",
                "Je ferme mon échoppe pour la nuit.",
                "Je ne retire pas mon stand.",
                "Je retire de mon stand les fûts vendus.",
                "Ce n'est pas mon stand le plus cher de la foire !",
                "J'abandonne mon étal un instant.",
            ],
            None: [
                "Ce n'était pas mon stand.",
                "oups, c'était pas mon stand ^^",
                "[HRP]Ce n’était pas mon échoppe[/HRP]",
                "Ce n'était pas mon stand, juste une image pour rire.",
                "Je retire mon stand, désolé.",
                "Je me désinscris.",
            ],
        }
    ),
)
def test_an_artisan_posts_again(fair, images, message):
    outcome, game = tried(fair, "Colin", message)
    assert outcome == ("ignored" if images == 3 else "accepted")
    assert game.players().get("Colin", {}).get("images") == images


@pytest.fixture(scope="module")
def closed():
    fair = Rehearsal("foire", dice=[])
    for name in ("Colin", "Perrin"):
        fair.post(name, f"{PITCH}\n{THREE}")
    fair.deadline()
    return fair


TEXT = "expérience 1, rêve 2, confiance 3, attestation 4, éloquence 5"


@pytest.mark.parametrize(
    ("third", "marks"),
    cases(
        {
            "objet 5": [
                "ensemble : 4, détail : 2, objet : 5",
                "échoppe 4, détail 1 : 2, détail 2 : objet 5",
                "4 pour l'ensemble, 2 pour le détail, 5 pour l'objet",
                "objet 5/5 - détail 2/5 - ensemble 4/5",
                "ensemble 4 détail 2 objet 5",
                "ensmble 4, détails 2, objett 5",
            ],
            "chef-d’œuvre 10": [
                "ensemble 4, détail 2, chef-d’œuvre 10",
                "ensemble 4, détail 2, chef d oeuvre dix",
                "ensemble 4, détail 2 chef-d'oeuvre 10/10",
                "ensemble 4, détail 2, chef doeuvre : 10",
                "ensemble 4, détail 1 = 2, détail 2 (chef-d'œuvre) : 10",
            ],
            None: [
                "ensemble 4, détail 2, détail 5",
                "ensemble 4, détail 2, chef-d'œuvre",
                "ensemble 4, détail 2, objet …",
                "ensemble 4, détail 2, objet 5, bravo",
                "ensemble 4, détail 1 : 2, détail 2 : 5",
            ],
        }
    ),
)
def test_the_arbiter_gives_a_note(closed, third, marks):
    outcome, game = tried(closed, ARBITER, f"note Colin : {marks}, {TEXT}", Channel.PM)
    given = third and ("ensemble 4", "détail 2", third, *TEXT.split(", "))
    assert (outcome, game.submissions()[0].given) == ("accepted" if third else "refused", given)
