"""How players word each move of a bal simplifié, and what only looks like one. Model-labelled."""

import pytest

from service.practice.rehearsal import ARBITER, Rehearsal
from service.rules.core.events import Channel
from service.rules.games.bal_simple import couples
from tests.rules.shorthands import cases, confirmed, tried

SIGNS = "Je m'inscris comme cavalier (Charisme 6)"


@pytest.fixture(scope="module")
def ball():
    ball = Rehearsal("bal-simple", {"theme": "aube"}, dice=[])
    ball.post("Renaud", f"{SIGNS} et j'invite Mahaut")
    ball.post("Éloi d'Aunis", f"{SIGNS} et j'invite Berthe")
    for name in ("Mahaut", "Sibylle de Brie"):
        ball.post(name, "Je m'inscris comme dame (Charisme 5)")
    return ball


def invitation_of(game, name):
    return next(card["invites"] for card in game.tableau()["alone"] if card["name"] == name)


@pytest.mark.parametrize(
    "message",
    [
        f"{SIGNS} et j'invite Anne-Laure à danser.",
        f"{SIGNS} et invite Anne-Laure",
        f"{SIGNS} en invitant dame Anne-Laure.",
        f"{SIGNS}.\nInvitation : Anne-Laure",
        f"{SIGNS} et j'invite la très belle Anne-Laure, si elle veut bien de moi.",
        f"{SIGNS} et j'invite ma chère cousine Anne-Laure pour la soirée",
        f"{SIGNS}. Dame Anne-Laure, je vous invite !",
        f"{SIGNS}. Je vous invite, Anne-Laure, à ouvrir le bal avec moi.",
        f"{SIGNS}. C'est Anne-Laure que j'invite.",
        f"{SIGNS} et j'aimerais inviter Anne-Laure",
        f"{SIGNS} et j'ai l'honneur d'inviter damoiselle Anne-Laure de Coucy",
        f"{SIGNS} et j'invte Anne-Laure",
        f"{SIGNS} et jinvite Anne-Laure ^^",
        f"{SIGNS} et j'invite @Anne-Laure",
        f"{SIGNS} et j'invite [b]Anne-Laure[/b] qui j'espère viendra",
        f"{SIGNS} et j'invite « Anne-Laure »",
        f"{SIGNS} et j'invite\nAnne-Laure",
        f"{SIGNS} et j'invite Anne-Laure\nCostume : un loup gris",
        f"{SIGNS}, et je convie Anne-Laure au bal.",
        f"{SIGNS}. Mon invitation va à Anne-Laure.",
        f"{SIGNS} et j'inviterai Anne-Laure.",
        f"{SIGNS} et je choisis Anne-Laure comme cavalière.",
        f"{SIGNS}. Je demande à Anne-Laure de m'accorder une danse.",
        f"{SIGNS} (j'invite Anne-Laure)",
        f"{SIGNS} et j'invite Anne-Laure comme cavalière (si elle s'inscrit)",
        f"{SIGNS} et j'invite, comme il se doit, Anne-Laure.",
        f"{SIGNS} et j'invite, tremblant, Anne-Laure.",
        f"{SIGNS} et j'invite d'un profond salut Anne-Laure.",
        f"{SIGNS} et j'invite... Anne-Laure, si le cœur lui en dit.",
        f"{SIGNS} et j'ai invité Anne-Laure.",
        f"{SIGNS} et j'invite mon amie de toujours, Anne-Laure.",
        f"{SIGNS} et j'invite Anne-Laure, m'accorderez-vous cette danse ?",
        f"{SIGNS}. Ma cavalière : Anne-Laure",
        f"{SIGNS} et j'aimerais danser avec Anne-Laure.",
        f"{SIGNS} et je souhaite avoir Anne-Laure pour cavalière.",
        f"{SIGNS}. Dame Anne-Laure, m'accorderez-vous cette danse ?",
        f"{SIGNS}. Voulez-vous être ma cavalière, dame Anne-Laure ?",
        f"{SIGNS}. Je n'invite pas Mahaut, j'invite Anne-Laure.",
        f"{SIGNS} et j'invite Anne-Laure. J'invite aussi tout le monde à admirer ma cape.",
        "je minscris comme cavalier charisme 6 et j invite anne-laure svp",
        "je m'inscris en cavalier, charisme 130, j'invite dame anne-laure en habit de cour",
        "JE M'INSCRIS COMME CAVALIER (CHARISME 6) ET J'INVITE ANNE-LAURE A DANSER",
        "Cavalier, Charisme 6, invite Anne-Laure",
        "Rôle : cavalier\nCharisme : 6\nDame invitée : Anne-Laure\nCostume : cerf",
        "Perrin vint s'inscrire comme cavalier (Charisme 6) et invita Anne-Laure.",
        "Perrin s'inscrit comme cavalier. Il s'incline devant Anne-Laure et l'invite. ((Cha 6))",
        "Je participe en tant que danseur, 6 en charisme. Permettez-moi d'inviter Anne-Laure.",
        "Bonsoir ! Inscrivez-moi comme cavalier, j'invite Anne-Laure (charisme 6). Merci !",
    ],
)
def test_a_cavalier_invites_a_dame_who_has_yet_to_sign_up(ball, message):
    outcome, game = confirmed(ball, "Perrin", message)
    assert outcome == "accepted"
    written = invitation_of(game, "Perrin").casefold()
    assert written.removeprefix("dame ").removeprefix("damoiselle ").removesuffix(" de coucy") == (
        "anne-laure"
    )


@pytest.mark.parametrize(
    "ending",
    [
        "et j'invite une dame, n'importe laquelle.",
        "et j'invite qui voudra.",
        "et j'invite la plus belle.",
        "et j'invite toutes les dames !",
        "et j'inviterai quelqu'un plus tard",
        "mais je n'invite personne.",
        "et j'invite Mahaut ou Sibylle.",
        "et j'invite Mahaut et Sibylle.",
        "et j'invite Renaud.",
        "et j'invite avec la permission de Mahaut.",
        "et j'invite Mahaut à boire un verre.",
        "et j'inviterais bien Mahaut, tiens.",
        ". Qui dois-je inviter ?",
        ". Mesdames, m'accorderez-vous une danse ?",
        ". Mahaut, avec qui voulez-vous danser ?",
        ". Renaud invite Mahaut, quel goujat.",
        "et je me présente à Mahaut.",
    ],
)
def test_a_cavalier_who_invites_no_one_dame_is_refused_or_asked(ball, ending):
    assert tried(ball, "Perrin", f"{SIGNS} {ending}")[0] in ("refused", "ignored")


@pytest.mark.parametrize(
    ("meaning", "message"),
    cases(
        {
            "accepted": [
                "Finalement j'invite Sibylle",
                "j'invite donc sibylle de brie",
                "J'invite Sib !",
                "Je change d'avis : j'invite dame Sibylle à la place.",
                "Mahaut me boude ? Eh bien j'invite Sibylle !",
                "Renaud se tourne vers Sibylle et l'invite à danser.",
                "Renaud invita alors la belle Sibylle.",
                "Sibylle, je vous invite.",
                "Je préfère inviter Sibylle.",
                "Je reporte mon invitation sur Sibylle.",
                "Je change mon invitation : Sibylle",
                "(invitation à Sibylle)",
                "[HRP]j'invite Sibylle du coup[/HRP]",
                "J'invite à danser Sibylle de Brie, avec sa permission.",
                "[s]J'invite Mahaut[/s] J'invite Sibylle",
                "Puisque Mahaut ne vient pas, j'invite Sibylle.",
                "J'invite Sibylle plutôt que Mahaut",
            ],
            "ignored": [
                "Je n'invite pas Sibylle.",
                "Et si j'invitais Sibylle ?",
                "Puis-je inviter Sibylle ?",
                "Si Mahaut refuse, j'invite Sibylle.",
                "J'inviterai Sibylle demain.",
                "J'aurais dû inviter Sibylle.",
                "J'hésite à inviter Sibylle.",
                "Éloi, invite Sibylle, elle s'ennuie !",
                "Tu devrais inviter Sibylle.",
                "J'invite Sibylle à voter pour moi.",
                "Je vous invite tous à admirer mon chapeau.",
                "J'invite les musiciens à jouer plus fort.",
                "J'évite Sibylle.",
                "Renaud regarde Éloi inviter Sibylle.",
                "Sibylle m'invite à sa table.",
                "L'an dernier j'ai invité Sibylle.",
                "J'invite Éloi à changer de tailleur.",
            ],
            "refused": ["Je me présente à Sibylle.", "J'invite Éloi."],
        }
    ),
)
def test_a_cavalier_changes_his_invitation(ball, meaning, message):
    outcome, game = (confirmed if meaning == "accepted" else tried)(ball, "Renaud", message)
    invited = "Sibylle de Brie" if meaning == "accepted" else "Mahaut"
    assert (outcome, invitation_of(game, "Renaud")) == (meaning, invited)


@pytest.mark.parametrize(
    ("meaning", "message"),
    cases(
        {
            "accepted": [
                "je me presente a renaud",
                "Je me présente donc à messire Renaud, en rougissant.",
                "Je viens me présenter à Renaud.",
                "Je me présente devant Renaud",
                "Je me présente auprès du beau Renaud",
                "Je me présente au sieur Renaud.",
                "Je me présente à Renaud s'il veut bien de moi.",
                "Je me prèsnte à Renaud",
                "Je me présente à\nRenaud",
                "C'est à Renaud que je me présente.",
                "Messire Renaud, je me présente à vous.",
                "Mahaut se présente à Renaud.",
                "Mahaut traversa la salle et se présenta à Renaud.",
                "Mahaut s'approche de Renaud. Elle se présente à lui.",
                "J'accepte l'invitation de Renaud.",
                "J'accepte avec grand plaisir l'aimable invitation de sire Renaud !",
                "J'accepte, bien sûr, l'invitation de Renaud",
                "J'acepte l'invitation de Renaud",
                "J'accepte votre invitation, Renaud.",
                "Renaud, j'accepte ton invitation :)",
                "J'accepte l'invitation !",
                "Mahaut accepta l'invitation de Renaud d'un signe de tête.",
                "J'accepte de danser avec Renaud.",
                "J'accepte d'être la cavalière de Renaud.",
                "Je serai la cavalière de Renaud.",
                "J'accorde cette danse à Renaud.",
                "Oui, messire Renaud, je vous accorde cette danse.",
                "Avec plaisir, Renaud, j'accepte !",
                "Je décline l'invitation d'Éloi et j'accepte celle de Renaud.",
                "Je choisis Renaud pour cavalier.",
                "Invitation de Renaud acceptée !",
                "Renaud m'invite, j'accepte !",
                "J'accepte l'invite de Renaud.",
                "Je me présente, toute tremblante, à Renaud.",
                "Je me présente, les yeux baissés, à Renaud.",
                "Je me présente d'un pas assuré à Renaud.",
                "Je me présente en robe bleue au cavalier Renaud.",
                "Je m'inscris comme dame (Charisme 9) et j'accepte Renaud comme cavalier.",
                "Je suis ravie d'accepter l'invitation de Renaud.",
                "Je refuse l'invitation d'Éloi et je me présente à Renaud.",
                "Désolée Éloi, mais j'accepte l'invitation de Renaud.",
                "Je me présente à Renaud et je vote pour Sibylle.",
                "Je m'inscris comme dame (Charisme 9) et me présente à Renaud",
                "Je me présente comme dame à Renaud, charisme 9",
            ],
            "ignored": [
                "Je me présente : Mahaut, fille du meunier.",
                "Je me présente à vous tous, bonnes gens.",
                "Je me présente à la porte de la grande salle.",
                "Je me présente à mon tour, Renaud me regarde.",
                "Je me présente au bal en robe verte.",
                "Je ne me présente pas à Renaud.",
                "Je n'accepte pas l'invitation de Renaud.",
                "Je décline l'invitation de Renaud.",
                "Dois-je me présenter à Renaud ?",
                "J'accepte l'invitation de Renaud si Éloi ne m'invite pas.",
                "Je me présenterai à Renaud plus tard.",
                "J'accepterais bien l'invitation de Renaud, mais j'hésite.",
                "Sibylle se présente à Renaud, l'effrontée.",
                "Sibylle, accepte l'invitation de Renaud !",
                "Je présente mes hommages à Renaud.",
                "J'accepte l'invitation de Renaud à boire un verre.",
                "J'accepte une coupe de Renaud.",
                "Ma coupe est vide, j'accepte celle de Renaud.",
                "Merci pour l'invitation, Renaud, je vais réfléchir.",
                "Je pourrais me présenter à Renaud.",
                "Je ne sais si j'accepte l'invitation de Renaud.",
            ],
            "refused": [
                "Je me présente à Renaud ou à Éloi.",
                "Je me présente à Sibylle.",
                "Je me présente à Gontran.",
                "J'accepte l'invitation de Gontran.",
                "J'invite Renaud.",
            ],
        }
    ),
)
def test_a_dame_presents_herself(ball, meaning, message):
    outcome, game = (confirmed if meaning == "accepted" else tried)(ball, "Mahaut", message)
    partner = "Renaud" if meaning == "accepted" else ""
    assert (outcome, game.players()["Mahaut"]["partenaire"]) == (meaning, partner)


@pytest.mark.parametrize(
    ("meaning", "message"),
    cases(
        {
            "accepted": [
                "je vote sibylle",
                "Mon vote va à Sibylle, quelle robe !",
                "Je donne ma voix au costume de dame Sibylle.",
                "Vote : Sibylle de Brie",
                "Renaud vote pour Sibylle.",
                "Je vote pour Sibylle et son hennin vertigineux",
                "Je vote, tout ébloui, pour la cape verte et or de Sibylle.",
                "Je vote avec joie pour la très belle Sibylle.",
                "Je vote pour la dame de Brie.",
                "C'est pour Sibylle que je vote.",
                "Une voix pour Sibylle !",
                "Mon vote pour le meilleur costume : Sibylle",
                "Je change mon vote : Sibylle",
                "Je ne vote pas pour Mahaut, je vote pour Sibylle.",
            ],
            "ignored": [
                "Pour qui voter ?",
                "Votez pour Sibylle !",
                "Un vote pour Sibylle serait perdu.",
                "Ce n'est pas pour Sibylle que je vote.",
                "Je vote, contrairement à Sibylle, pour le buffet.",
                "Je voterais pour Sibylle si elle souriait.",
                "Le costume de Sibylle est superbe.",
            ],
            "refused": [
                "Je vote pour moi !",
                "Je vote pour Sibylle et Mahaut.",
                "Je vote pour Sibylle ou Mahaut",
                "Je vote pour Gontran.",
                "Je vote pour le costume de Gontran, celui de Sibylle est terne.",
            ],
        }
    ),
)
def test_a_member_votes(ball, meaning, message):
    outcome, game = (confirmed if meaning == "accepted" else tried)(ball, "Renaud", message)
    chosen = [game.seat(vote.dancer).name for vote in couples.latest(game, game.state.votes)]
    assert (outcome, chosen) == (meaning, ["Sibylle de Brie"] if meaning == "accepted" else [])


@pytest.fixture(scope="module")
def danced():
    ball = Rehearsal("bal-simple", {"theme": "aube"}, dice=[])
    for cavalier, dame in (("Renaud", "Mahaut"), ("Éloi", "Sibylle")):
        ball.post(cavalier, f"{SIGNS} et j'invite {dame}")
        ball.post(dame, f"Je m'inscris comme dame (Charisme 5) et je me présente à {cavalier}")
    ball.deadline()
    ball.post("Mahaut", "Danserez-vous jusqu'à l'aube, messire, ou faut-il déjà vous porter ?")
    return ball


MARKS = ("poésie 4", "humour 1", "époque 3", "aisance 5")


@pytest.mark.parametrize(
    ("given", "note"),
    cases(
        {
            MARKS: [
                "poésie : 4, humour : 1, époque : 3, aisance : 5",
                "poesie 4 humour 1 epoque 3 aisance 5",
                "poésie 4/5 ; humour 1/5 ; mots d'époque 3/5 ; aisance 5/5.",
                "4 en poésie, 1 en humour, 3 en époque et 5 en aisance",
                "poésie quatre, humour un, époque trois, aisance cinq",
                "poésie=4,humour=1,époque=3,aisance=5",
                "\n- Poésie 4\n- Humour 1\n- Époque 3\n- Aisance 5",
                "poésie (4), humour (1), époque (3), aisance (5), pas d'imitation",
                "poésie 4, humour 1, époque 3, aisence 5, imitation : non",
                "poésie 4, humour 1, époque 3, aisance 5, imitation 0",
                "ok, poésie 4, humour 1, époque 3, aisance 5",
                "poésie 4, humour 1, époque 3, aisance 5 ((quel talent)). Bonne soirée !",
                "poésie +4, humour +1, époque +3, aisance +5",
            ],
            (*MARKS, "imitation"): [
                "imitation, poésie 4, humour 1, époque 3, aisance 5",
                "poésie 4, humour 1, époque 3, aisance 5, imitation -1",
                "poésie 4, humour 1, époque 3, aisance 5 et imitation (−1)",
                "poésie 4 humour 1 époque 3 aisance 5 imitation",
                "imitation, 4 en poésie, 1 en humour, 3 en époque, 5 en aisance",
                "poésie 4, humour 1, époque 3, aisance 5, imitaton",
            ],
            None: [
                "poésie 3,5, humour 1, époque 3, aisance 5",
                "poésie 4, poésie 2, humour 1, époque 3, aisance 5",
                "poésie 4 ou 5, humour 1, époque 3, aisance 5",
                "poésie 4/10, humour 1, époque 3, aisance 5",
                "poésie -4, humour 1, époque 3, aisance 5",
                "poésie 4, humour 1, époque 3, aisance 5, rime",
                "poésie 4, humour 1, époque 3, aisance 5, imitation -2",
                "poésie 4, humour 1, époque 3, aisance 5, imitation, imitation",
                "poésie 4, pas d'humour, époque 3, aisance 5",
                "poésie 4, humour 1, époque 3, aisance 5 ((une imitation, je crois))",
                "4, 1, 3, 5",
                "rien",
                "",
            ],
        }
    ),
)
def test_the_arbiter_gives_a_note(danced, given, note):
    outcome, game = tried(danced, ARBITER, f"note Mahaut : {note}", Channel.PM)
    assert (outcome, game.submissions()[0].given) == ("accepted" if given else "refused", given)


@pytest.mark.parametrize("head", ["Voici ma note pour", "Notes", "note du rp de", "note à"])
def test_a_note_may_be_introduced(danced, head):
    message = f"Voici mes notes :\n{head} Mahaut : {', '.join(MARKS)}"
    outcome, game = tried(danced, ARBITER, message, Channel.PM)
    assert (outcome, game.submissions()[0].given) == ("accepted", MARKS)
