"""Themes, lists, unknown words and rare words."""

import unicodedata

import pytest

from service.hints.examiner import examine
from service.hints.phrases import KINDS, built_in
from service.rules.core.marks import Specimen


def found(hint, text, **lists):
    return [passage.of(text) for passage in getattr(examine(Specimen(text), lists), hint)]


@pytest.mark.parametrize(
    ("theme", "text", "words"),
    [
        ("danser", "Si nous dansions ?", ["dansions"]),
        ("danse", "Nous avons dansé, et je danse encore.", ["dansé", "danse"]),
        ("cheval", "Mes CHEVAUX et ce chevalier", ["CHEVAUX"]),
        ("œil", "Vos yeux, mon oeil", ["yeux", "oeil"]),
        ("yeux", "D’un œil noir", ["œil"]),
        ("épée", "L'epee et les épées", ["epee", "épées"]),
        ("epee", "L’épée", ["épée"]),
        ("forêt", "Dans la foret", ["foret"]),
        ("épée", unicodedata.normalize("NFD", "Ô l’épée"), [unicodedata.normalize("NFD", "épée")]),
        ("la lune", "Ces lunes", ["lunes"]),
        ("clair de lune", "Les clairs de lune. C’est clair. De lune, point.", ["clairs de lune"]),
        ("été", "Il a été roi, n’a-t-il pas été sot ? Il est las.", []),
        ("été", "Il a été un bel ete.", ["ete"]),
        ("bois", "Je bois, il buvait.", []),
        ("bois", "Il y a du bois.", ["bois"]),
        ("dé", "Un coup de dés, des cartes", ["dés"]),
        ("côte", "À mon côté", []),
        ("gloubi", "Deux gloubis", ["gloubis"]),
        ("?!", "Quoi ?!", []),
    ],
)
def test_a_theme_is_found_in_any_inflection(theme, text, words):
    themes = examine(Specimen(text, (theme,))).themes
    assert {t: [p.of(text) for p in ps] for t, ps in themes.items()} == (
        {theme: words} if words else {}
    )


@pytest.mark.parametrize(
    ("entry", "text", "words"),
    [
        ("Lune", "Chère Lune, voyez la lune.", ["Lune"]),
        ("La Rochelle", "De la Rochelle à la rochelle", ["la Rochelle", "la rochelle"]),
        ("La Marche", "La marche fut longue jusqu’à La Marche.", ["La Marche"]),
        ("Brocéliande", "en broceliande", ["broceliande"]),
        ("Tours", "La Tour de Tours", ["Tours"]),
        ("taverne du port", "Les Tavernes du Port", ["Tavernes du Port"]),
        ("gloubiner", "Ils gloubinaient", ["gloubinaient"]),
    ],
)
def test_a_forums_entries(entry, text, words):
    assert found("local", text, local=[entry]) == words
    assert found("unknown", text, local=[entry]) == []


def test_a_forums_list_replaces_only_its_own_kind():
    text = "Merde, mon hanap, cornegidouille !"
    assert found("vulgar", text) == ["Merde"]
    assert found("vulgar", text, vulgar=["cornegidouille"]) == ["cornegidouille"]
    assert found("vulgar", text, vulgar=[]) == []
    assert found("period", text, vulgar=[]) == ["hanap"]


def test_vulgarities_are_inflected_but_innocent_words_are_spared():
    assert found("vulgar", "Ces connes nous emmerdaient, fils de pute !") == [
        "connes",
        "emmerdaient",
        "fils de pute",
    ]
    assert found("vulgar", "Ces fous de pisse-froid ont un cône, un baiser, un cul-de-sac.") == []


@pytest.mark.parametrize("kind", KINDS)
def test_every_built_in_entry_finds_itself_and_is_no_fault(kind):
    text = " ; ".join(built_in(kind))
    assert found(kind, text) == list(built_in(kind))
    assert found("unknown", text) == []


def test_an_unknown_kind_of_list_is_refused():
    with pytest.raises(ValueError, match="local, period, vulgar"):
        built_in("tolerated")


def test_slips_are_unknown_once_each():
    text = "Je suis tres content, tres honnoré de l’invitacion, dit-il à sa cavaliére."
    assert found("unknown", text) == ["tres", "honnoré", "invitacion", "cavaliére"]


@pytest.mark.parametrize(
    "text",
    [
        "Ysabeau salua Gwenhaël, et gwenhaël salua d’Arcyval.",
        "Aujourd’hui, y a-t-il quelqu’un là-bas ? Va-t’en, dussé-je crier jusqu’au tohu-bohu.",
        "hihihi, mouahaha, pfff, arf, ooooh, nooon, héhé, grrr",
        "v’là mon p’tit, vot’ dame, m’sieur, b-bonsoir, je vou…",
        "mon coeur, ma sœur, un oeillet",
        "le maitre connait l’évènement, cèdera son portemonnaie, ruissèle, aigüe, nénufar",
        "le maître connaît l’événement, cédera son porte-monnaie, ruisselle, aiguë, nénuphar",
        "icelle, moult, oncques, le roy estoit en son chasteau cette nuict",
        "[color=red]voir[/color] https://forum.test/viewtopic.php :lol: le 2ème, @ysa, invité(es)",
    ],
)
def test_what_is_written_on_purpose_is_not_unknown(text):
    assert found("unknown", text, period=[]) == []


def test_rare_words_are_counted_once_each():
    text = "Ce faquin cacochyme et ces faquins vident mon hanap, afin que vous insistiez."
    assert found("rare", text) == ["faquin", "cacochyme", "hanap"]


def test_slips_vulgarities_and_themes_are_not_rare():
    assert found("rare", "Ce hanapp, dans la foret, nous le conchiâmes, redansons.") == []
    assert examine(Specimen("Mon hanap", ("hanap",))).rare == ()
