"""Model-labelled wordings."""

import pytest

from parsers.french.text import Text
from parsers.moves import answers, soldats
from parsers.moves.balls import Ballot
from parsers.moves.soldats import Presence, Starter
from parsers.moves.soldats_cells import Call, Order, Placement, Scene
from tests.parsers.moves.shorthands import Reader

IN_PLAY = Scene(Call.MOVE, True, False, marches={(3, 9), (4, 5), (3, 4), (9, 10)})
READER = Reader(soldats, "Oriane", ["Colin", "Gui_78"], scene=IN_PLAY)


def called(call):
    return {"scene": Scene(call, True, call is not Call.VOTE)}


def each(wordings):
    return pytest.mark.parametrize("text", wordings.split("|"))


def order(text):
    read = READER.best(text, Order) or Order()
    return [(m.origin, m.target) for m in read.marches], list(read.removals), read.passes


@each(
    "3 => 9|3>9|3 - 9|Allez, 3 en 9|Je déplace mon soldat de la case 3 à la case 9|je joue 3 en 9"
    "|Avec mon 3, j'attaque le 9|J'attaque la case 9 depuis la 3|Le 3 prend le 9|n°3 vers n°9"
    "|trois attaque en neuf|Mon 3 fonce sur ton 9, Colin|Pas le choix : 3 en 9|Je passe de 3 à 9"
    "|jattaque 9 avec 3|Merci Gui_78 ! 3 en 9|3 avance en 9, à toi Colin|Je bouge le 3 en 9"
    "|[HRP]3 en 9[/HRP]|Oriane leva le bras.\n3 attaque 9|J'envoie mon soldat 3 sur la case 9"
    "|Oriane envoie son soldat 3 en 9|J'attaque le soldat de Colin en 9 avec mon brave soldat en 3"
    "|3 en 9, à qui le tour ?|Désolée pour hier, 3 attaque en 9|J'hésite, mais 3 en 9"
    "|3 en 9 pour moi|3-9 pour commencer|Mon 3 contre ton 9|3 en 9 ^^ bonne nuit|3 en 9 Colin à toi"
    "|Je pousse mon soldat de 3 en 9|Oriane fit avancer son soldat de 3 en 9|Je ramène le 3 en 9"
    "|Mon soldat quitte la case 3 et va en 9|Mon soldat numéro 3 va tuer celui en 9|Pour moi, 3-9"
    "|Oriane attaqua la 9 avec son soldat en 3|Mon brave de la 3 se jette sur ton vil soldat en 9"
    "|Le 3 dégaine et attaque en 9|Oriane ordonne à son soldat en 3 d'attaquer la 9"
    "|Mon soldat bleu en 3 attaque le rouge en 9|Mon soldat (case 3) attaque vers le bas en 9"
    "|Je prends le soldat 3 et je le mets en 9|3 attak 9"
    "|Départ : 3\nArrivée : 9|Oriane sourit. Elle envoie son soldat 3 à l'assaut de la 9"
)
def test_a_march(text):
    assert order(text) == ([(3, 9)], [], False)


@each(
    "3 en 9 et je retire la 3|3-9, retrait : 3|3 en 9 puis j'ôte la case 3|3 -> 9 et retire la 3"
    "|3 en 9 (je condamne la 3)|3 en 9 je suprime 3"
    "|3 en 9 en retirant la 3"
    "|3 en 9, la 3 je la retire|Oriane avança de 3 en 9 et noircit la 3"
)
def test_a_march_and_a_removal(text):
    assert order(text) == ([(3, 9)], [3], False)


@each("3 en 9 ou 4|3 en 9 puis 9 en 10|3-9-10|3 en 9 ou 4 en 5|3 en 9\n4 en 5")
def test_two_marches_are_both_seen(text):
    assert len(order(text)[0]) == 2


@each(
    "Je passe.|Passe|Bon, je passe mon tour|Je ne bouge pas|je passe pour cette fois"
    "|Je reste sur place|Oriane ne bouge pas|Je laisse passer mon tour"
)
def test_a_pass(text):
    assert order(text) == ([], [], True)


@each(
    "Je serai absente de 14 à 15|On mène 3 à 2|Au prochain tour, 3 attaque en 9|Joli 3 en 9 !"
    "|Colin, joue 3 en 9|Ton 3 attaque en 9 et c'est gagné|3 en 9 serait une erreur|3 en 9 ?"
    "|Si tu bouges, j'attaque 9 avec 3|J'attaquerai 9 avec 3|Colin, retire la 8|Je ne passe pas"
    "|Je passe une bonne soirée|Tu devrais faire 3 en 9|Je reviens de 3 à 9 heures"
    "|J'aurais dû jouer 3 en 9|Recule ou j'attaque la 9|Je ne retire pas la 8|Je prends 5 minutes"
    "|J'hésite entre 3 en 9 et 4 en 5|Tu fais 3 en 9 et 4 en 5|Je te propose : 3 en 9|Score : 3 à 2"
    "|Colin, 3 en 9 et tu gagnes|Je pars du 3 au 9|Oriane regarde Colin avancer de 3 à 9"
    "|Mon 3 menace ta 9|Oriane salue Colin. Il avança son soldat de 3 en 9|J'occupe la 9"
)
def test_chat_is_no_order(text):
    assert READER.sure(text, Order) is None


@each(
    "3-2 pour moi !|3-2 pour Colin|2-2, ça se corse|3-2, je mène|3 - 2 en ma faveur"
    "|2 contre 1 !|10 sur 10|Je joue à 9:30|Je joue vers 21|je file à 18, bonne soirée"
    "|Je vais manger à 12|Je joue dans 5|Je passe, juste pour dire bonjour"
)
def test_a_score_or_an_hour_is_no_order(text):
    assert READER.sure(text, Order) is None


@each("Je joue en 9|Je joue la 9|Je vais à la case 9|J'avance à 9|Je fonce vers 9")
def test_a_cell_is_no_hour(text):
    assert order(text) == ([(None, 9)], [], False)


@each(
    "1,2,7,8|1-2, 7-8|1-2-7-8|Je prends la 1, la 2, la 7 et la 8|de 1 à 2 et de 7 à 8|1;2;7;8"
    "|- 1\n- 2\n- 7\n- 8|Je place mes 4 soldats sur 1, 2, 7 et 8|Merci Gui_78, 1 2 7 8|1,2 et 7,8"
    "|Oriane place ses soldats en 1, 2, 7, 8|Je prends 1, 2, 7, 8 et je te laisse 3, 4"
)
def test_a_placement(text):
    runs = READER.best(text, Placement, **called(Call.PLACEMENT)).runs
    assert [cell for first, last in runs for cell in range(first, last + 1)] == [1, 2, 7, 8]


@each("1515|Laisse-moi 1, 2 et 3|Je ne prends pas 1, 2, 3|1, 2, 3 ?|J'arrive dans 2 à 3 minutes")
def test_chat_is_no_placement(text):
    assert READER.sure(text, Placement, **called(Call.PLACEMENT)) is None


def is_right(text, *right):
    return answers.is_right(
        Text.of(text), "Quel roi a bâti Versailles ?", right, READER.context().players
    )


@each(
    "louis xiv|Louis quatorze !|C'est Louis XIV, non ?|Facile : le roi Louis 14|Luois XIV"
    "|Je pense que c'est Louis XIV qui a bâti Versailles|Louis XIV, si je ne m'abuse|Euh… Louis XIV"
)
def test_a_right_answer(text):
    assert is_right(text, "Louis XIV", "Louis 14")


@each(
    "Louis XV|Louis 15|Louis|Louis XIV ou XV|Louis XIII, Louis XIV|henri louis xiv|Pas Louis XIV"
    "|Louis XIV\nDagobert|Louis 14 15|Clovis ? Louis XIV ?|louis xiv et dagobert|Louis XIV, XV"
    "|c'est dagobert, c'est louis xiv|louis xiv peut-être clovis"
)
def test_a_wrong_or_multiple_answer(text):
    assert not is_right(text, "Louis XIV", "Louis 14")


@pytest.mark.parametrize(("text", "answer"), [("C'était ?", "l’étain"), ("Perdu !", "le Pérou")])
def test_an_everyday_word_is_no_slip(text, answer):
    assert not is_right(text, answer)


@each("À toi Colin !|Colin, à toi l’honneur|Ce sera Colin")
def test_a_name_with_a_word_of_leave(text):
    assert READER.best(text, Starter, **called(Call.STARTER)).names[0].key == 2


def test_an_answer_may_lose_its_apostrophe():
    assert is_right("jeanne darc", "Jeanne d’Arc")


def test_a_vote_for_oneself():
    assert READER.sure("Je vote pour moi !", Ballot, **called(Call.VOTE)).names[0].key == 1


@each(
    "Colin commence|À Colin de commencer|Je laisse Colin commencer|Je désigne Colin|Honneur à Colin"
    "|C'est Colin qui commence|Que Colin commence !|Colin, tu commences|Colin jouera en premier"
)
def test_a_starter(text):
    assert [named.key for named in READER.best(text, Starter, **called(Call.STARTER)).names] == [2]


@each("Ça commence bien|Je commence à comprendre|Qui commence ?|Colin ne commence pas")
def test_chat_names_no_starter(text):
    assert READER.sure(text, Starter, **called(Call.STARTER)) is None


@each("Présente !|present|Je suis là|Me voici, messire|Oriane, présente")
def test_presence(text):
    assert READER.best(text, Presence, **called(Call.PRESENCE))


@each("Colin est présent ?|Je ne suis pas là|Je vous présente Colin|À présent, jouons")
def test_chat_is_no_presence(text):
    assert not READER.sure(text, Presence, **called(Call.PRESENCE))
