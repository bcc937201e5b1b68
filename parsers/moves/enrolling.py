"""The ways to say that one signs up, and the sheets that may come with them."""

from collections import Counter
from dataclasses import replace

from parsers.bbcode import set_apart
from parsers.french import grammar as g
from parsers.french.folding import tidy
from parsers.french.grammar import Marker
from parsers.french.model import (
    NAME,
    NUMBER,
    Mood,
    Person,
    Role,
    Subject,
    Term,
    Voice,
    Word,
)
from parsers.french.slots import Doubt, Fill, Form, Words
from parsers.french.text import clean
from parsers.french.verbs import Tense
from parsers.moves.reading import Post

ENROLS, EVENT = "enrols", "event"
EVENTS = (
    "joute|tournoi|bal|danse|jeu|partie|duel|combat|concours|competition|lice|epreuve|fete"
    "|festivite|foire|bataille|match|rencontre|aventure|liste|registre|inscrit|participant"
    "|echecs|escrime|arene|edition|tablette|joueur|combattant"
)
MAY_ENROL, ENTERS_ANOTHER, WATCHES = "may enrol", "enters another", "watches"
WORDS = (
    Words(
        ENROLS,
        "se INSCRIRE|se REINSCRIRE|PARTICIPER|inscription|PRENDRE part|ETRE des votres|j en suis"
        "|nous en sommes"
        "|en ETRE des|ETRE de la partie|je suis de la partie"
        "|COMPTER moi|se COMPTER parmi|ETRE partant/partante"
        "|se ENROLER"
        "|AJOUTER/NOTER/METTRE/COUCHER/INSCRIRE/PORTER/APPOSER/ECRIRE/ENROLER mon/son nom"
        "|SIGNER registre|se FAIRE porter/noter/coucher sur liste/registre|se AJOUTER"
        "|se RAJOUTER|se NOTER"
        "|se PORTER candidat/candidate/volontaire",
    ),
    Words(
        MAY_ENROL,
        "JOUER|REJOINDRE|COMPTER sur moi|se ENGAGER"
        "|ENTRER en/dans lice/melee/arene/partie/jeu|RELEVER defi|TENTER chance"
        "|DONNER/BAILLER/TRACER mon/son nom|SIGNER|SIGNER role|ENGAGER"
        "|se JOINDRE|se METTRE sur liste|se LANCER"
        "|une place pour moi|AJOUTER/RAJOUTER a/dans/sur liste|pour liste"
        "|GARDER/RESERVER moi une? place|sur rangs"
        "|PRENDRE rang/place|partant|partante",
    ),
    Words(ENTERS_ANOTHER, "INSCRIRE"),
    Words(EVENT, EVENTS),
    Words(WATCHES, "gradin|tribune|spectateur|spectatrice|public|sans moi"),
)
_LONGEST_PLAIN = 60
_MOST_SHEETS = 4
_OBLIQUE = frozenset("apres avant depuis par sans sous derriere contre selon".split())
_ALSO = frozenset("aussi donc egalement avec comme pour".split())


def declarations_in(post: Post) -> list[Fill]:
    """Each with True if it says so in so many words, False if it may, and None if it does not."""
    form, found = post.form, []
    hints = form.said(MAY_ENROL, requests=True)
    hinted = Counter(fill.term.words[0].line for fill in hints)
    is_wordy = any(clause.foreign for clause in form.message.clauses)
    for kind in (ENROLS, MAY_ENROL):
        for fill in form.said(kind, requests=True):
            word, clause = fill.term.words[0], fill.clause
            after = form.message.after(fill.term)
            names_it = any(one.term and EVENT in one.term.senses for one in after)
            other = form.complement(fill.term)
            is_oblique = any(one.text in _OBLIQUE and not one.markers for one in after[:2])
            is_clear: bool | None = not (other or is_oblique)
            if word.role is Role.NOUN and len(fill.term.words) == 1:
                is_a_label = (
                    fill.rank > 0 and word.text == "inscription" and len(clause.foreign) <= 1
                )
                is_clear = not clause.foreign if is_a_label else None
            elif kind is MAY_ENROL:
                is_brief = not is_wordy
                is_bidden = clause.is_request and (names_it or fill.term.words[-1].text == "place")
                is_brief |= is_bidden and len(form.message.words) <= _LONGEST_PLAIN // 2
                # `Une place pour moi, je joue !`: one such word bears the other out.
                is_brief |= hinted[word.line] > 1
                is_bare = not after or all(one.entry.is_light or one.markers for one in after)
                is_clear = is_brief if not other and (names_it or is_bare) else None
                is_clear = None if post.context.is_seated else is_clear
            is_a_habit = [one.text for one in after[1:3]] in (["tous", "les"], ["toutes", "les"])
            is_clear = is_clear and not (_is_qualified(fill) or (is_a_habit and names_it))
            if word.tenses == {Tense.IMPERFECT} or (form.has_object(fill.term) and not names_it):
                is_clear = is_clear and False
            is_restricted = any(one.text in ("que", "qu") for one in after[:1]) and not names_it
            if _goes_on(fill, after) or form.trails_off(fill.term) or is_restricted:
                is_clear = None
            found.append(replace(fill, value=is_clear, doubt=fill.doubt or _doubt(is_clear)))
    found += _own_name_entered(form)
    # Beside a sheet, the least word of entering says enough: `je l'inscris`.
    hints += form.said(ENTERS_ANOTHER)
    if not any(fill.value for fill in found) and not post.context.is_seated:
        hint = next((f for f in hints if not f.doubt and f.clause.person is Person.FIRST), None)
        if hint and not is_for_another(form) and sheets_of(post):
            found = [replace(hint, value=True)]
    return found


def _own_name_entered(form: Form) -> list[Fill]:
    """`Ajoutez Gauvain à la liste`, from Gauvain."""
    return [
        replace(fill, value=True)
        for fill in form.said(NAME, requests=True)
        if fill.term.is_author and fill.clause.is_request
        if fill.clause.has(EVENT) or fill.clause.has(ENTERS_ANOTHER)
    ]


def _is_qualified(fill: Fill) -> bool:
    """`Je veux jouer, mais je n'ai pas le temps`"""
    clauses = fill.clause.sentence.clauses
    return fill.clause.holds(g.INTENT) and any(
        Marker.BUT in one.links and (one.mood is Mood.NEGATED or one.holds(g.NEGATORS))
        for one in clauses[clauses.index(fill.clause) + 1 :][:1]
    )


def _goes_on(fill: Fill, after: list[Word]) -> bool:
    """`J'en suis` says so by itself: `j'en suis sûr` does not."""
    is_bare = all(word.markers or word.text in _ALSO or word.term for word in after[:1])
    return [word.text for word in fill.term.words] == ["j", "en", "suis"] and not is_bare


def _doubt(is_clear: bool | None) -> Doubt | None:
    return None if is_clear else Doubt.STORY


def is_for_another(form: Form) -> bool:
    for fill in form.said(ENTERS_ANOTHER, requests=True):
        after = form.message.after(fill.term, 4)
        names = [word.term for word in after if word.term and NAME in word.term.senses]
        is_named = any(not name.is_author and not form.is_his(name) for name in names)
        is_by_him = any(word.text in ("par", "aupres") for word in after[:1])
        if not is_by_him and (is_named or any(word.among(g.COMPANIONS) for word in after)):
            return True
    return False


def sheets_of(post: Post) -> list[Form]:
    """Its quotes and code blocks, but for another player's, or one that someone speaks in."""
    sheets = []
    for source, text in set_apart(tidy(post.written))[:_MOST_SHEETS]:
        named = post.context.players.named(source, beginnings=False)
        if named.keys and post.context.players.spelt_out(named).written != post.context.author:
            continue
        sheet = post.analyse(clean(text))
        speaks = any(word.text in ("je", "j", "moi", "vous") for word in sheet.message.words)
        if sheet.terms(NUMBER) and not (speaks or sheet.terms(ENROLS)):
            sheets.append(sheet)
    return sheets


def offers_to_play(form: Form, hint: Fill) -> bool:
    clause = hint.clause
    is_his = clause.subject is Subject.I and clause.mood is Mood.STATED
    is_a_game = any(EVENT in term.senses for term in clause.terms) or not form.has_object(hint.term)
    return is_his and is_a_game and hint.rank > 0 and not form.terms(WATCHES)


def is_declined(form: Form, term: Term) -> bool:
    """`je ne joue pas`, anywhere in the message, and not since put right."""
    clause = term.clause
    is_flat = clause.mood is Mood.NEGATED and not form.message.after(term, 3)[1:]
    is_last = clause.draft == form.message.clauses[-1].draft
    return is_flat and is_last and clause.person is Person.FIRST and clause.voice is Voice.AUTHOR
