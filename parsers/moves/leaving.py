"""Withdrawing and forfeiting: the gravest moves, and so those that need most to be sure."""

from dataclasses import dataclass

from parsers.french import grammar as g
from parsers.french.glimpses import glimpsed
from parsers.french.grammar import Marker
from parsers.french.loosening import loosen
from parsers.french.model import NAME, Clause, Mood, Person, Place, Role, Subject, Term, Voice
from parsers.french.slots import Doubt, Fill, Form, Words
from parsers.french.verbs import Tense
from parsers.moves.enrolling import ENROLS, EVENT, EVENTS, MAY_ENROL
from parsers.moves.reading import Move, Post, Reading, Sure, Unsure

_WITHDRAWS, _FORFEITS, _GOES, _EXCUSE = "withdraws", "forfeits", "goes", "excuse"
WORDS = (
    Words(
        _WITHDRAWS,
        "se DESINSCRIRE|se DESISTER|desinscription|desistement|se RAYER|se ENLEVER|se EFFACER"
        "|se RETIRER/OTER des inscrits"
        "|RETIRER/ANNULER/SUPPRIMER/EFFACER/RAYER inscription/participation/candidature"
        "|REPRENDRE inscription/candidature"
        "|RAYER/RETIRER/EFFACER/ENLEVER/BARRER/BIFFER/OTER/SUPPRIMER mon/son nom",
    ),
    Words(
        _FORFEITS,
        "ABANDONNER|CAPITULER|DECLARER/ETRE forfait|forfait|abandon|JETER eponge"
        "|se METTRE forfait|se AVOUER vaincu/vaincue/battu/battue|RENDRE/DEPOSER les armes"
        "|CONCEDER/CEDER partie/victoire/duel/match|COUCHER/RENVERSER mon/son roi"
        "|METTRE bas les armes|RENDRE mon/son tablier|HISSER/AGITER/LEVER drapeau blanc"
        "|LACHER partie/affaire/tournoi",
    ),
    # These say as much only of the game itself, or with nothing after them.
    Words(_GOES, "se RETIRER|se RENDRE|QUITTER|RENONCER|ARRETER"),
    Words("yields", "se ABANDONNER"),
    Words(_EXCUSE, "plus/pas avoir? le/de temps|faute/manque de temps"),
)
_MEANT = (Mood.STATED, Mood.HEDGED)
_THE_GAME = frozenset(EVENTS.split("|"))
_FOR_NOW = frozenset({"soir", "hui", "instant", "moment"})
_STRIKING = frozenset("RAYER RETIRER ENLEVER DESINSCRIRE EFFACER".split())
_COMES_BACK = frozenset("POSTER JOUER ENVOYER REVENIR REPRENDRE REPONDRE CONTINUER".split())
_WRITINGS = frozenset("POSTER post mp rp tirade replique ordre".split())
_HINDRANCES = g.REAL_LIFE - _WRITINGS
_NO_LONGER = frozenset({"plus"})
_WISHES = frozenset("bon bonne beau belle bien".split())
_FAREWELLS = frozenset({"continuation", "tous"})
# In words.
_SOON_AFTER = 200


@dataclass(frozen=True)
class Leave(Move):
    """One who only `withdraws` his sign-up does not forfeit."""

    is_lasting = True
    withdraws: bool = False

    @property
    def plain(self) -> str:
        return "Je me désinscris" if self.withdraws else "J’abandonne"


def read_leaving(post: Post) -> Reading | None:
    form, context = post.form, post.context
    found = [
        (fill, kind)
        for kind in (_WITHDRAWS, _FORFEITS, _GOES)
        for fill in form.said(kind, requests=True)
        if _is_of_the_game(form, fill, kind)
        if not (_is_overheard(form, fill) or _is_banter(form, fill))
    ]
    for fill, kind in sorted(found, key=lambda pair: -pair[0].rank):
        is_named = kind is not _GOES or _names_the_game(form, fill) or fill.clause.is_request
        is_bidden = fill.clause.person is Person.NONE and fill.clause.verb is fill.term.words[0]
        is_named &= not is_bidden or fill.clause.is_request or not fill.clause.sentence.has(NAME)
        is_named &= fill.term.words[0].role is not Role.NOUN or not fill.clause.foreign
        if fill.doubt is None and is_named and _stands_alone(post, fill, kind):
            return Sure(Leave(withdraws=kind is _WITHDRAWS or context.sign_ups_open))
    is_hinted = _names_himself(form) or _gives_up_the_game(form) or _is_made_to_go(form)
    is_hinted = is_hinted or _shows_at_a_glance(form)
    is_hinted = is_hinted or (not found and _shows_on_a_second_look(post))
    if found or is_hinted or _thinks_better(form, is_open=context.sign_ups_open):
        return Unsure(Leave(withdraws=context.sign_ups_open), Doubt.GRAVE)
    return None


def _shows_at_a_glance(form: Form) -> bool:
    """Words that no character says, or that he says out of character, whatever runs on after."""
    forfeits = (
        fill
        for fill in glimpsed(form, _FORFEITS)
        if fill.clause.subject is Subject.I and fill.clause.mood is Mood.STATED
        if fill.rank == 2 or fill.term.words[-1].text == "forfait"
        if not form.has_object(fill.term)
    )
    return any(f.rank and f.clause.holds(g.ME) for f in (*glimpsed(form, _WITHDRAWS), *forfeits))


def _shows_on_a_second_look(post: Post) -> bool:
    """He says it in so many words, and only what leads up to them has hidden it."""
    terms = [term for kind in (_WITHDRAWS, _FORFEITS) for term in post.form.terms(kind)]
    if not any(t.clause.subject is Subject.I and t.clause.mood is Mood.SUPPOSED for t in terms):
        return False
    loose = post.analyse(post.source)
    loosen(loose.message, keeps_places=True)
    return any(
        fill.rank and fill.doubt is None and _is_of_the_game(loose, fill, kind)
        for kind in (_WITHDRAWS, _FORFEITS)
        for fill in loose.said(kind)
        if not fill.clause.is_subordinate or fill.clause.sentence.clauses[0].subject is Subject.IT
    )


def _is_overheard(form: Form, fill: Fill) -> bool:
    """Nobody knows who said it, and the story then turns to him."""
    if fill.rank or fill.doubt is not Doubt.VOICE:
        return False
    later = (
        word.clause for word in form.message.words[fill.term.end : fill.term.end + _SOON_AFTER]
    )
    told = (clause for clause in later if clause is not fill.term.clause and not clause.is_incise)
    return any(clause.subject is Subject.AUTHOR for clause in told)


def _is_banter(form: Form, fill: Fill) -> bool:
    """Said twice over, with a laugh, or before something other than an adversary."""
    clause, word = fill.clause, fill.term.words[0]
    if fill.rank:
        return False
    near = [
        one
        for one in form.message.words[max(word.index - 30, 0) : word.index + 30]
        if one.line == word.line
    ]
    is_doubled = (
        sum(one.text == word.text for one in near if one.clause.sentence is clause.sentence) > 1
    )
    opening = clause.sentence.clauses[0].words[:1]
    is_a_bow = any(one.text in ("devant", "sur") and one.index < word.index for one in opening)
    is_a_bow |= any(one.text == "devant" and 0 < one.index - word.index < 5 for one in near)
    return is_doubled or is_a_bow or any(one.among(g.JESTING) for one in near)


def is_only_talk(post: Post) -> bool:
    """Whether all that he says of leaving is in character, and names no game."""
    form = post.form
    fills = [
        fill for kind in (_WITHDRAWS, _FORFEITS, _GOES) for fill in form.said(kind, requests=True)
    ]
    is_for_real = any(_is_a_reason(one) or one.holds(_FAREWELLS) for one in form.message.clauses)
    return not _counted_on(form) and not any(
        fill.rank == 2
        or _names_the_game(form, fill)
        or (fill.rank and (is_for_real or _opens_to_nobody(form, fill)))
        or (fill.rank and fill.term.words[-1].text == "forfait")
        for fill in fills
    )


def _opens_to_nobody(form: Form, fill: Fill) -> bool:
    """`J'abandonne, les amis !` or `… : j'abandonne`, and not `J'abandonne, madame`."""
    sentence = fill.clause.sentence
    is_a_conclusion = fill.rank > 0 and ":" in fill.clause.links
    return is_a_conclusion or (
        sentence is form.message.sentences[0]
        and not any(map(_is_said_to_someone, sentence.clauses))
    )


def _names_the_game(form: Form, fill: Fill) -> bool:
    """As its own object: `la joute`, and not `toute pitié à la porte de la lice`."""
    after = (word for word in form.message.after(fill.term) if not word.text.endswith("ment"))
    telling = [word for word in after if word.term or word.is_foreign or word.text in _THE_GAME]
    if telling and Marker.NOW in telling[0].markers:  # `ce tournoi`
        return True
    if not (telling and telling[0].term and EVENT in telling[0].term.senses):
        return False
    sequel = form.message.after(telling[0].term, 3)
    is_of_another = (
        bool(sequel)
        and sequel[0].text in g.OF
        and not any(w.term or w.text == "ce" for w in sequel)
    )
    is_the_roll = fill.term.words[-1].text == "nom" or telling[0].text in ("liste", "registre")
    return is_the_roll or not is_of_another  # `la partie de dés`


def _is_of_the_game(form: Form, fill: Fill, kind: str) -> bool:
    """`J'abandonne ma main à la vôtre` gives up something else."""
    word, clause = fill.term.words[0], fill.clause
    before = [one.text for one in form.message.before(fill.term, 2)]
    if clause.subject is Subject.PIECE:  # `mes pieds déclarent forfait`
        return False
    if word.role is Role.NOUN:
        is_his = not g.MY.isdisjoint(before[:1]) or (fill.rank == 2 and not before)
        return fill.rank > 0 and (is_his or not clause.foreign)
    if (
        Tense.IMPERFECT in word.tenses
        or Marker.IN_ORDER in clause.links
        or form.trails_off(fill.term)
    ):
        return False
    if (
        kind is not _WITHDRAWS
        and before[:1]
        and before[0] in g.DEFINITE | {"vous", "te", "t", "lui"}
        and not _names_the_game(form, fill)
    ):
        return False
    is_idle = clause.mood is Mood.HEDGED and Marker.MAYBE not in clause.markers
    is_idle &= fill.rank == 0
    if is_idle or (
        kind is _FORFEITS
        and len(fill.term.words) == 1
        and form.has_object(fill.term)
        and not _names_the_game(form, fill)
    ):
        return False
    after = form.message.after(fill.term)
    names = (w.term for w in after[:3] if w.term and w.term.senses.keys() - {EVENT, _EXCUSE})
    if (
        any(not (NAME in term.senses and term.is_author) for term in names)
        and kind is not _WITHDRAWS
        and len(fill.term.words) == 1
    ):
        return False
    other = form.complement(fill.term)
    if fill.term.words[-1].text == "forfait" and (len(other) <= 1 or clause.has(EVENT)):
        return True
    if _names_the_game(form, fill):
        return not (other and kind is _GOES)
    if kind is _GOES:
        is_reflexive = bool(before and before[0] in g.REFLEXIVES) or clause.is_request
        is_meant = clause.person is not Person.THIRD and (is_reflexive or fill.rank == 2)
        return is_meant and all(w.markers or w.text in g.NICETIES | g.ADVERBS for w in after)
    has_object = any(one.text in g.DETERMINERS or one.text in g.PREPOSITIONS for one in after[:3])
    return not (other and (has_object or after[0].text in ("tout", "toute")))


def _stands_alone(post: Post, fill: Fill, kind: str) -> bool:
    """It is all that the message says, or its remark, but for courtesies and a reason."""
    form, clause, message = post.form, fill.clause, post.form.message
    if clause.place is Place.ASIDE:
        others = [one for one in message.clauses if one.place is Place.ASIDE]
    elif all(one.place in (Place.PLAIN, Place.BRACKET) for one in message.clauses):
        others = message.clauses
    else:
        return False
    is_for_now = any(word.text in _FOR_NOW for word in clause.words)
    if is_for_now or any(_goes_on_playing(one) for one in others):
        return False
    rest = [one for one in others if not all(word.among(g.INTENT) for word in one.foreign)]
    is_for_real = bool(form.terms(_EXCUSE)) or any(map(_is_a_reason, others))
    if not rest:
        return clause.place is Place.ASIDE or not any(map(_is_said_to_someone, others))
    # No character says these: they are the game's own words.
    is_technical = any("inscri" in word.text for word in fill.term.words) or (
        (clause.place is Place.ASIDE and kind is _WITHDRAWS) or _names_the_game(form, fill)
    )
    is_explained = all(Marker.BECAUSE in (one.leans_on or one).links | one.links for one in rest)
    if any(one.mood is Mood.ASKED for one in rest) and not (is_technical or clause.is_request):
        return False
    is_said_to_someone = any(map(_is_said_to_someone, others))
    is_courteous = any(map(_is_a_courtesy, others)) and _ends_well(clause, rest)
    is_to_us = clause.place is Place.ASIDE or post.context.is_private
    is_formal = is_to_us or fill.term.words[-1].text == "forfait"
    if is_for_real or is_technical or (is_courteous and is_formal):
        return True
    is_terse = clause.place is Place.ASIDE and not any(one.verb or one.foreign[1:] for one in rest)
    return is_terse or (is_explained and not is_said_to_someone)


def _is_a_reason(clause: Clause) -> bool:
    """To speak of his posts is one only if he says that they will not come."""
    return clause.holds(g.REAL_LIFE if clause.mood is Mood.NEGATED else _HINDRANCES)


def _is_a_courtesy(clause: Clause) -> bool:
    """Thanks, an apology, or a wish: `bonne chance pour la suite`, `bien joué`."""
    is_a_wish = clause.subject is Subject.NONE and len(clause.words) > 1
    return clause.holds(g.COURTESIES) or (is_a_wish and clause.words[0].text in _WISHES)


def _ends_well(forfeit: Clause, others: list[Clause]) -> bool:
    """Any sentence after its own is a courtesy, and so takes nothing back."""
    later = {one.sentence for one in others if one.words[0].index > forfeit.words[0].index}
    return all(
        any(map(_is_a_courtesy, sentence.clauses)) for sentence in later - {forfeit.sentence}
    ) and not any(one.draft > forfeit.draft for one in others)


def _goes_on_playing(clause: Clause) -> bool:
    is_his = clause.person is Person.FIRST and clause.mood in (Mood.STATED, Mood.LATER)
    is_promised = clause.mood in (Mood.STATED, Mood.LATER) and clause.verb is not None
    is_promised &= clause.holds(_WRITINGS) and clause.holds(g.MY)
    return is_promised or (is_his and clause.holds(_COMES_BACK))


def _is_said_to_someone(clause: Clause) -> bool:
    words = (word for word in clause.words if not word.markers)
    return not clause.is_request and any(w.text in g.TITLES or w.text in g.YOU for w in words)


def _names_himself(form: Form) -> bool:
    """`Rayez Tancrède de la liste`, from Tancrède."""
    clauses = (term.clause for term in form.terms(NAME) if term.is_author)
    return any(
        clause.place is Place.ASIDE and clause.mood in _MEANT and clause.holds(_STRIKING)
        for clause in clauses
    )


def _gives_up_the_game(form: Form) -> bool:
    """`Je renonce à poursuivre le tournoi`"""
    return any(
        clause.subject is Subject.I
        and clause.place in (Place.PLAIN, Place.ASIDE)
        and clause.verb is term.words[0]
        and clause.verb.among(frozenset({"RENONCER"}))
        and Tense.PRESENT in clause.verb.tenses
        and clause.words[-1].entry.keys & _THE_GAME
        and not (clause.is_subordinate or clause.is_superseded or clause.holds(g.NEGATORS))
        for term in form.terms(_GOES)
        for clause in [term.clause]
    )


def _is_made_to_go(form: Form) -> bool:
    """`Un deuil m'oblige à me retirer du bal`"""
    return any(
        fill.rank and fill.clause.holds(frozenset({"me", "m"}))
        for kind in (_WITHDRAWS, _FORFEITS, _GOES)
        for fill in form.uttered(kind)
        if _names_the_game(form, fill)
    )


def _counted_on(form: Form) -> list[Term]:
    """`ne comptez plus sur moi`"""
    return [term for term in form.terms(MAY_ENROL) if term.clause.is_request]


def _thinks_better(form: Form, *, is_open: bool) -> bool:
    """`Finalement, je ne participe plus.`"""
    return any(
        term.clause.mood is Mood.NEGATED
        and term.clause.voice is Voice.AUTHOR
        and (term.clause.person is Person.FIRST or term.clause.is_request)
        and (term.clause.holds(_NO_LONGER) or (is_open and not form.complement(term)))
        and (is_open or term.clause.is_request)
        for term in (*form.terms(ENROLS), *_counted_on(form))
    )
