"""The bal's grammars, on wordings that players and arbiters might write."""

import pytest

from parsers.french.names import Names
from parsers.moves import bal, rp
from parsers.moves.bal import Dance, Gestures, Offer
from parsers.moves.bal_commands import Challenge, MarkReader, read_themes, verbs
from parsers.moves.bal_ornaments import Someone
from parsers.moves.balls import Ballot, DancerSignUp
from parsers.moves.commands import COMMON_VERBS, read_commands
from parsers.moves.notes import read_addressee
from parsers.moves.rp import is_long_enough, themes_in
from service.rules.games.bal.options import BalOptions
from tests.parsers.moves.shorthands import NEWCOMER, Reader

PLAYERS = dict(
    enumerate(("Mahaut", "Renaud de Coucy", "Anne-Sibylle", "Gui_78", "Éloi", "Renaude"), 1)
)
NAMES = Names(PLAYERS)
DANCER = Reader(bal, "Mahaut", PLAYERS, scene=rp.Scene(False, ()))
MAHAUT = DANCER.context()
OWES_RP = rp.Scene(True, ())
POINTS = BalOptions().points | {"deux thèmes": 2}
VERBS = verbs(POINTS)
SPECTATOR = Reader(bal, "Perrin", PLAYERS, scene=rp.Scene(False, ()), **NEWCOMER)


def who(target):
    if isinstance(target, Someone):
        return "" if target is Someone.UNNAMED else target.name.lower()
    return PLAYERS.get(target.key, f"?{target.written}")


def told(ornaments):
    return "; ".join(f"{one.figure} {who(one.target)}".strip() for one in ornaments)


@pytest.mark.parametrize(
    ("message", "roles"),
    [
        ("Je m'inscris en tant que cavalier. Charisme 4", "danseur"),
        ("Je participe en qualité de dame, charisme 4", "danseuse"),
        ("Je m'inscris comme dame et j'ai 4 en charisme", "danseuse"),
        ("Je m'inscris !\nRôle : danseuse\nCharisme : 4", "danseuse"),
        ("Je m'inscris\nDame\nCharisme 4", "danseuse"),
        ("Je m'inscris (dame, Charisme 4)", "danseuse"),
        ("Je m'inscris (Charisme 4, danseur)", "danseur"),
        ("Danseuse, Charisme 4", "danseuse"),
        ("Je m'inscris danseur charisme 4", "danseur"),
        ("Inscrivez-moi parmi les danseuses (Cha 4)", "danseuse"),
        ("Je m'inscris, je serai cavalière. Charisme 4", "danseuse"),
        ("Je serai la cavalière d'Éloi (Charisme 4)", "danseuse"),
        ("Je m'inscris. Je serai le cavalier de dame Mahaut.", "danseur"),
        ("Je m'inscris comme danseuze (Charisme 4)", "danseuse"),
        ("Je m'inscris comme cavailer (Charisme 4)", "danseur"),
        ("Je m'inscris comme danseuse et cherche un cavalier", "danseuse"),
        ("Je m'inscris comme danseur, madame, pour plaire à dame Mahaut", "danseur"),
        ("Je m'inscris, pas comme danseur mais comme danseuse", "danseuse"),
        ("Fière comme un cavalier, je m'inscris comme danseuse", "danseuse"),
        ("Je voudrais participer comme danseuse, Charisme 4", "danseuse"),
        ("Je veux participer au bal en tant que cavalier, Charisme 4", "danseur"),
        ("Mahaut vint s'inscrire comme cavalière (Charisme 4)", "danseuse"),
        ("Je m'inscris comme indifférent (Charisme 4)", "indifférent"),
        ("Je m'inscris (indifférente, Charisme 4)", "indifférent"),
        ("Je m'inscris, rôle indifférent, Charisme 4", "indifférent"),
        ("Je m'inscris, peu importe le rôle", "indifférent"),
        ("Je m'inscris comme danseur ou danseuse, peu importe", "indifférent"),
        ("Je m'inscris comme danseur ou danseuse", "danseur danseuse"),
        ("Bonsoir ! Voici un cavalier de plus, Charisme 4", "danseur"),
        ("Je m'inscris comme danseuse, costumée en cavalier", "danseuse"),
        ("Je m'inscris (Charisme 4), vêtue comme un cavalier", ""),
        ("Je m'inscris (Charisme 4) en danseuse de corde", ""),
        ("Je m'inscris (Charisme 4). Il faudrait un danseur de plus.", ""),
        ("Dame Mahaut s'inscrit (Charisme 4)", ""),
        ("Je m'inscris comme dame Mahaut (Charisme 4)", ""),
        ("Je m'inscris, madame (Charisme 4)", ""),
        ("Dame ! Je m'inscris (Charisme 4)", ""),
        ("Je m'inscris pour danser (Charisme 4)", ""),
        ("Je m'inscris (Charisme 4) et je cherche une cavalière.", ""),
        ("Je m'inscris (Charisme 4). Je voudrais Éloi comme cavalier.", ""),
        ("Je m'inscris (Charisme 4), ce bal ne me laisse pas indifférent.", ""),
        ("Je m'inscris (Charisme 4), j'aime danser avec les dames.", ""),
    ],
)
def test_roles(message, roles):
    move = (DANCER.best if roles else DANCER.sure)(message, DancerSignUp, **NEWCOMER)
    assert set(move.roles if move else ()) == set(roles.split())


@pytest.mark.parametrize(
    ("message", "ornaments"),
    [
        ("(compliment pour Éloi)", "compliment Éloi"),
        ("(Compliment : Anne-Sibylle)", "compliment Anne-Sibylle"),
        ("(complimente sa cavalière)", "compliment partner"),
        ("(fait un joli compliment à @Sibylle)", "compliment Anne-Sibylle"),
        ("(moquerie envers Renaud de Coucy)", "moquerie Renaud de Coucy"),
        ("(je me moque d'Éloi)", "moquerie Éloi"),
        ("[raille le Maître de Danse]", "moquerie arbiter"),
        ("(sourire complice à Gui_78)", "sourire Gui_78"),
        ("(sourit tendrement)", "sourire"),
        ("(Mahaut gifle Éloi, qui l'a bien cherché)", "gifle Éloi"),
        ("(elle gifle violemment messire Éloi)", "gifle Éloi"),
        ("(donne une gifle à Éloi !)", "gifle Éloi"),
        ("(gifle à Éloi et à Gui)", "gifle Éloi; gifle Gui_78"),
        ("(gifle à ce rustre de Gui)", "gifle Gui_78"),
        ("(baise-mian à la belle Renaude)", "baise-main Renaude"),
        ("(dépose un baiser sur la main d'Éloi)", "baise-main Éloi"),
        ("(moquerie visant Éloi)", "moquerie Éloi"),
        ("(rires)", ""),
        ("(baiser sur sa main)", "baise-main"),
        ("(lui embrasse la main)", "baise-main"),
        ("(colle une claque à Gui)", "gifle Gui_78"),
        ("(rit de bon cœur au mot d'Éloi)", "rire Éloi"),
        ("(GIFLE À ÉLOI ET SALUT)", "gifle Éloi; salut"),
        ("(gifle à Ren)", "gifle ?Ren"),
        ("(gifle à Perrin)", "gifle ?Perrin"),
        ("(gifle à perrin)", "gifle ?perrin"),
        ("(gifle Perrin)", "gifle ?Perrin"),
        ("(gifle à Renaud de Dampierre)", "gifle ?Renaud de Dampierre"),
        ("(s'excuse auprès de Renaude)", "excuses Renaude"),
        ("(mes excuses à Renaude)", "excuses Renaude"),
        ("(demande pardon à Éloi)", "excuses Éloi"),
        ("(salue bien bas l'arbitre)", "salut arbiter"),
        ("(salut au maître de danse)", "salut arbiter"),
        ("(lui baise la main)", "baise-main"),
        ("(baise la main de Renaude)", "baise-main Renaude"),
        ("(baise main + compliment)", "baise-main; compliment"),
        ("(compliment et baise-main)", "compliment; baise-main"),
        ("(l'embrasse)", "baiser"),
        ("(tenter un baiser)", "baiser"),
        ("(s'éloigne d'un pas)", "s’éloigner"),
        ("(elle s'éloigne en riant)", "s’éloigner"),
        ("(s'élogine)", "s’éloigner"),
        ("(fait un croc-en-jambe à Éloi)", "croche-pied Éloi"),
        ("(crochepied à Éloi)", "croche-pied Éloi"),
        ("(croche-peid à Éloi)", "croche-pied Éloi"),
        ("(pas de danse, pas de danse)", "pas de danse; pas de danse"),
        ("(gifle à Éloi, s'il vous plaît)", "gifle Éloi"),
        ("(salut, merci)", "salut"),
        ("((gifle à Éloi))", "gifle Éloi"),
        ("(HRP : sourire à Éloi)", "sourire Éloi"),
        ("Voilà.\n*gifle Éloi*", "gifle Éloi"),
        ("Voilà.\n- Compliment à Éloi.\n- Salut", "compliment Éloi; salut"),
        ("Voilà.\nJe gifle Éloi.", "gifle Éloi"),
        ("Voilà.\nOrnements : moquerie à Gui, salut", "moquerie Gui_78; salut"),
        ("Gifle à Éloi (il le mérite)", "gifle Éloi"),
        ("Gifle à Éloi, merci !", "gifle Éloi"),
        ("Si la lune le veut, danserez-vous (compliment) ?", "compliment"),
        ("Je ne vous en veux pas (excuses à Éloi)", "excuses Éloi"),
        ("(gifle tout de même Éloi)", "gifle Éloi"),
        ("(blême, elle gifle Éloi)", "gifle Éloi"),
        ("(le rouge aux joues, elle gifle Éloi)", "gifle Éloi"),
        ("(fait volte-face et gifle Éloi)", "gifle Éloi"),
        ("(Mahaut, piquée, balance une gifle à Éloi)", "gifle Éloi"),
        ("(elle a souri à Éloi)", "sourire Éloi"),
        ("(en raillant Gui)", "moquerie Gui_78"),
        ("(gifle sur la joue gauche d'Éloi (ouf))", "gifle Éloi"),
        ("(gifle de Coucy)", "gifle Renaud de Coucy"),
        ("(gifle à Éloi, il n'aurait pas dû)", "gifle Éloi"),
        ("(gifle à Éloi, il comprendra plus tard)", "gifle Éloi"),
        ("(gifle à Éloi ou à Gui)", "gifle undecided"),
        ("(toutes mes plus humbles excuses à Mlle Renaude)", "excuses Renaude"),
        ("(mes excuses à M. Éloi pour la gifle)", "excuses Éloi"),
        ("(c'est une moquerie à l'endroit de Gui)", "moquerie Gui_78"),
        ("(compliment à Renaude, si belle ce soir)", "compliment Renaude"),
        ("(compliment à Éloi pour sa mise, et gifle à Gui)", "compliment Éloi; gifle Gui_78"),
        ("(gifle Éloi qui recule et s'éloigne)", "gifle Éloi"),
        ("(sans hésiter, donne à Éloi une gifle)", "gifle Éloi"),
        ("(complimente la robe de Renaude)", "compliment Renaude"),
        ("Compliment\n(Renaude)", "compliment Renaude"),
        ("(se moque du Maître de Danse)", "moquerie arbiter"),
        ("(moquerie, Gui)", "moquerie Gui_78"),
        ("(thème : aube ; compliment)", "compliment"),
        ("(compliment) à Renaude", "compliment Renaude"),
        ("Voilà.\nMoquerie (à Gui)", "moquerie Gui_78"),
        ("Voilà.\nCompliment (Perrin)", "compliment ?Perrin"),
        ("Compliment (gifle à Gui)", "compliment; gifle Gui_78"),
        ("Bonjour à tous ! Sourire à Éloi, bonne soirée", "sourire Éloi"),
        ("[HRP]j'oubliais : gifle à Éloi, il sait pourquoi[/HRP]", "gifle Éloi"),
        ("(pas de danse, au cas où)", "pas de danse"),
        ("(pas de danse sur le côté)", "pas de danse"),
        ("(un pas de danse aérien)", "pas de danse"),
        ("Pas de danse pour parer le coup", "pas de danse"),
        ("(pas de danse pour esquiver et croche-pied à Gui)", "pas de danse; croche-pied Gui_78"),
        ("(deux pas de danse)", "pas de danse; pas de danse"),
        ("(pas de danse x2)", "pas de danse; pas de danse"),
        ("(pas de danse) ×2", "pas de danse; pas de danse"),
        ("Des sots, j'en connais un (moquerie à Éloi)", "moquerie Éloi"),
    ],
)
def test_ornaments(message, ornaments):
    assert told(getattr(DANCER.best(message, Gestures), "ornaments", ())) == ornaments


@pytest.mark.parametrize(
    "message",
    [
        "Mahaut gifle Éloi.",
        "Elle sourit à Éloi.",
        "Sourire à Éloi serait trop d'honneur",
        "Un baiser,\nrien qu'un.",
        "Mes excuses, messire.",
        "(rit aux éclats)",
        "(rit à gorge déployée)",
        "(sourit à son reflet)",
        "(salue l'assemblée)",
        "(baisse les yeux)",
        "(soupire)",
        "(un sourire ne coûte rien)",
        "(ne gifle pas Éloi)",
        "(gifle pas Éloi)",
        "(sans gifle)",
        "(gifle à Éloi ?)",
        "(gifle à Éloi s'il recommence)",
        "(je giflerais bien Éloi)",
        "(Éloi gifle Gui)",
        "Salut !\nJe poste ce soir.",
        "Salut\nJe poste ce soir.",
        "Salut Éloi !",
        "Salut à tous",
        "Belle gifle, Renaude !",
        "((joli compliment !))",
        "[HRP]Toutes mes excuses ![/HRP]",
        "(la moquerie de Gui la pique)",
        "(le baise-main d'Éloi l'émeut)",
        "(gifle d'Éloi)",
        "(sa gifle à Éloi a fait du bruit)",
        "(le pas de danse de Gui l'amuse)",
        "(le pas de danse de Gui annule tout)",
        "(gifle mentalement Éloi)",
        "(embrasse Éloi des yeux)",
        "(gifle à Éloi, mais en rêve)",
        "(gifle à Éloi au Mouvement suivant)",
        "(a giflé Éloi hier)",
        "(demain, gifle à Éloi)",
        "(un mot de plus et je gifle Éloi)",
        "(le vent se lève et gifle Éloi)",
        "(un page gifle Éloi)",
        "(Renaude se fâche, elle gifle Éloi)",
        "(gifle à Éloi dès qu'il approche)",
        "((Gui a déjà fait : gifle à Éloi))",
        "Éloi : sourit",
        "(en riant)",
        "(elle a souri)",
        "(compliment, Éloi rougit)",
        "Gifle à Éloi (s'il insiste)",
        "Mes compliments, Éloi !",
        "Bonsoir, mes excuses.",
        "[HRP]Mes excuses à Éloi pour le retard[/HRP]",
        "[HRP]Salut Éloi ![/HRP]",
        "Il suffit d'écrire (sourire à Éloi) pour lui donner un point.",
        "[HRP]Est-ce que je peux faire (gifle à Éloi) ?[/HRP]",
        "[quote]Tiens ! (gifle à Éloi)[/quote]",
    ],
)
def test_what_is_no_ornament(message):
    assert DANCER.sure(message, Gestures) is None


def test_the_prose_is_what_the_arbiter_judges():
    message = (
        "[i]Elle entre (enfin).[/i] :D (gifle à Éloi)\n((désolée du retard))\nSalut à l'arbitre\n"
        "« Dansons donc un peu, messire ! »"
    )
    assert (
        DANCER.sure(message, Dance, scene=OWES_RP).prose
        == "Elle entre (enfin).\n« Dansons donc un peu, messire ! »"
    )


def test_a_flood_of_ornaments_is_cut_short():
    assert len(DANCER.sure("(gifle) " * 200, Gestures).ornaments) == 12


def test_words_are_counted_between_spaces():
    assert not is_long_enough("Voulez-vous danser ? L'heure est à nous, messire !")
    assert is_long_enough("Voulez-vous danser ? L'heure est à nous, beau messire !")


def test_themes_are_found_by_their_word():
    prose = "Les ÉPEES luisent sous ma lunette."
    assert themes_in(prose, ("lune", "épée")) == ["épée"]


def test_ornaments_told_in_prose():
    prose = "Elle gifle Éloi, ne sourit pas, puis fait un compliment à Gui sur sa mise."
    assert (
        told(one.declared for one in DANCER.sure(prose, Dance, scene=OWES_RP).told)
        == "gifle Éloi; compliment Gui_78"
    )


@pytest.mark.parametrize(
    ("message", "names"),
    [
        ("Je vote Mahaut !", "Mahaut"),
        ("Vote : Éloi", "Éloi"),
        ("JE VOTE POUR MAHAUT CAR ELLE BRILLE", "Mahaut"),
        ("Mon vote va à dame Sibylle.", "Anne-Sibylle"),
        ("Je donne ma voix à Gui.", "Gui_78"),
        ("Ma voix ira au costume d'Éloi", "Éloi"),
        ("Je vote pour la superbe robe de Mahaut", "Mahaut"),
        ("Je vote sans hésiter pour Mahaut", "Mahaut"),
        ("Je vote pour la belle Mahaut", "Mahaut"),
        ("Finalement je change mon vote pour Renaude", "Renaude"),
        ("Je vote pour Mahaut et Éloi.", "Mahaut Éloi"),
        ("Je vote pour Mahaut chez les dames, et pour Éloi chez les danseurs", "Mahaut Éloi"),
        ("Mes votes :\nDanseuse : Mahaut\nDanseur : Éloi", "Mahaut Éloi"),
        ("Je vote pour Mahaut. Je vote aussi pour Éloi.", "Mahaut Éloi"),
        ("Je vote pour Mahaut, et Éloi est un rustre.", "Mahaut"),
        ("Je vote pour Mahaut et non pour Renaude", "Mahaut"),
        ("Je ne vote pas pour Renaude, je vote pour Mahaut", "Mahaut"),
        ("Je vote pour Mahaut, pas vous ?", "Mahaut"),
        ("Je vote pour Hersende", "?Hersende"),
        ("Je vote tout de même pour Mme Mahaut", "Mahaut"),
        ("J'ai voté pour Mahaut hier, mais je vote finalement pour Renaude", "Renaude"),
        ("J'annule mon vote pour Mahaut et je vote pour Renaude", "Renaude"),
        ("Je regrette mon vote pour Mahaut", ""),
        ("jvote Éloi", "Éloi"),
        ("Je vote pour Mahaut, à bientôt !", "Mahaut"),
        ("Demain je vote pour Mahaut", ""),
        ("Quelle robe ! Dame Mahaut a ma voix.", "Mahaut"),
        ("Sans hésiter, Éloi aura mon vote", "Éloi"),
        ("Mahaut accourt à ma voix.", ""),
        ("Mahaut n'a pas ma voix.", ""),
        ("Si elle sourit, Mahaut aura ma voix.", ""),
        ("Votez pour Mahaut !", ""),
        ("Éloi vote pour Mahaut", ""),
        ("Si elle sourit, je vote pour Mahaut", ""),
        ("Puis-je voter pour Mahaut ?", ""),
        ("Je voterai pour Mahaut demain", ""),
        ("Je vote pour qu'on ouvre les fenêtres", ""),
        ("Ma voix est enrouée", ""),
    ],
)
def test_votes(message, names):
    ballot = (SPECTATOR.best if names else SPECTATOR.sure)(message, Ballot)
    assert [who(named) for named in (ballot.names if ballot else ())] == names.split()


def test_a_mere_cheer_is_only_asked_about():
    assert SPECTATOR.best("+1 pour Mahaut", Ballot)
    assert SPECTATOR.sure("+1 pour Mahaut", Ballot) is None


def test_a_vote_may_hesitate():
    assert SPECTATOR.best("Je vote pour Mahaut ou Éloi", Ballot).undecided


@pytest.mark.parametrize(
    ("message", "word"),
    [
        ("mot: forêt", "forêt"),
        ("Mot secret = FORÊT.", "forêt"),
        ("Bonsoir, voici mon mot : « arc-en-ciel », merci !", "arc-en-ciel"),
        ("Je propose le mot forêt", "forêt"),
        ("Je propose “forêt” comme thème", "forêt"),
        ("Mon mot sera l'aube, parce que je me lève tôt", "aube"),
        ("Finalement je change, mon mot c'est forêt", "forêt"),
        ("mot :\nforêt\nPerrin", "forêt"),
        ("mot forêt", "forêt"),
        ("Je propose donc : forêt", "forêt"),
        ("mot : merci", "merci"),
        ("mot : salut", "salut"),
        ("mot : secrets", "secrets"),
        ("mot : forêt, aube", None),
        ("mot : forêt ou aube", None),
        ("mot : vieille forêt", None),
        ("mot :", None),
    ],
)
def test_secret_words(message, word):
    assert SPECTATOR.best(message, Offer, is_private=True) == Offer(word or "")


@pytest.mark.parametrize(
    "message", ["Un seul mot : bravo !", "Mon mot est parti par MP.", "Quel mot : lune ?"]
)
def test_talk_of_words_in_the_topic_offers_none(message):
    assert SPECTATOR.best(message, Offer) is None


@pytest.mark.parametrize(
    ("written", "themes"),
    [
        ("« aube » et « forêt »", ("aube", "forêt")),
        ("l'aube / la forêt", ("aube", "forêt")),
        ("aube forêt", ("aube", "forêt")),
        ("clair de lune, forêt", ("clair de lune", "forêt")),
        ("aube", None),
        ("aube, AUBE", None),
        ("aube, forêt, mer", None),
    ],
)
def test_two_themes(written, themes):
    assert read_themes(written) == themes


@pytest.mark.parametrize(
    ("body", "marks", "themes"),
    [
        ("thème aube ; rime et ironie", "rime/ironie", "aube"),
        ("thèmes aube et forêt", "", "aube forêt"),
        ("thème « forêt », rimes étendues (+2)", "rime étendue", "forêt"),
        ("thème de la foert, mots rares", "mots rares", "forêt"),
        ("les 2 thèmes, mot rare", "deux thèmes/mot rare", ""),
        ("hors-sujet, logorhée", "hors sujet/logorrhée", ""),
        ("faute 2, faute de titre", "faute -2/faute de titre", ""),
        ("faute (-3) + filée", "faute -3/métaphore filée", ""),
        ("sans fautes, jeux de mots, traits d'esprit", "sans faute/jeu de mots/trait d’esprit", ""),
        ("métaphore filé", "métaphore filée", ""),
        ("deux thèmes (+2), subjonctif imparfait", "deux thèmes/subjonctif", ""),
        ("Rien.", "rien", ""),
    ],
)
def test_notes(body, marks, themes):
    note = MarkReader(POINTS, ("aube", "forêt")).note(body, MAHAUT)
    assert ("/".join(note.marks), " ".join(note.themes), note.unknown) == (marks, themes, [])


@pytest.mark.parametrize("body", ["faute", "faute -7", "rime +2", "thème mer", "pas de rime"])
def test_unknown_marks(body):
    assert MarkReader(POINTS, ("aube", "forêt")).note(f"ironie, {body}", MAHAUT).unknown


def test_a_note_may_name_ornaments_and_a_value():
    note = MarkReader(POINTS).note("rime, (moquerie à Éloi), phrase 4, salut et ironie", MAHAUT)
    assert (note.marks, note.phrases) == (["rime", "ironie"], [4])
    assert (told(note.ornaments), note.unknown) == ("moquerie Éloi; salut", [])


def command(message):
    (only,) = read_commands(message, (*VERBS, *COMMON_VERBS), "Arbitre")
    return only


def meaning(message):
    verb = next(verb for verb in VERBS if verb.name == command(message).verb)
    return verb.read(command(message), MAHAUT)


@pytest.mark.parametrize(
    ("message", "verb", "name", "rest"),
    [
        ("Rappeler Éloi à l'ordre", "rappel", "Éloi", ""),
        ("Rappel à l'ordre pour Gui : on ne crie pas", "rappel", "Gui_78", "on ne crie pas"),
        ("rappel Anne-Sibylle", "rappel", "Anne-Sibylle", ""),
        ("J'encourage dame Mahaut, joli pas", "encourager", "Mahaut", "joli pas"),
        ("encourger : Mahaut", "encourager", "Mahaut", ""),
        ("Départage en faveur d'Éloi", "départage", "Éloi", ""),
        ("note Renaud de Coucy rime, ironie", "note", "Renaud de Coucy", "rime, ironie"),
        ("note Éloi :\nthème aube\nrime", "note", "Éloi", "thème aube\nrime"),
        ("note Éloi :\nthèmes aube et forêt", "note", "Éloi", "thèmes aube et forêt"),
    ],
)
def test_commands_that_name_a_dancer(message, verb, name, rest):
    named, body = read_addressee(command(message), NAMES)
    assert (command(message).verb, who(named), body) == (verb, name, rest)


def test_a_couple():
    pair = meaning("Couple : dame Mahaut avec Renaud de Coucy")
    assert [who(named) for named in pair] == ["Mahaut", "Renaud de Coucy"]


@pytest.mark.parametrize(
    ("message", "challenge"),
    [
        ("défi poésie", Challenge(("poésie",))),
        ("Je lance un défi : la poésie", Challenge(("poésie",))),
        ("Défi : les rimes et l'ironie comptent double !", Challenge(("rime", "ironie"))),
        ("défi : « Dansez sans la lettre e ! »", Challenge(words="Dansez sans la lettre e !")),
        ('défi : "une rime en -ouille"', Challenge(words="une rime en -ouille")),
        ("défi : aucune rime", None),
    ],
)
def test_challenges(message, challenge):
    assert meaning(message) == challenge
