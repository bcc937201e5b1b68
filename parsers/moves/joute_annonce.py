"""A knight's annonce: whose honour he defends, and what he prays for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from parsers.french import grammar as g
from parsers.french.corrections import is_discarded
from parsers.french.glimpses import glimpsed
from parsers.french.grammar import Marker
from parsers.french.model import (
    NAME,
    NUMBER,
    Clause,
    Mood,
    Place,
    Role,
    Sentence,
    Subject,
    Term,
    Voice,
)
from parsers.french.names import Named, after, untitled
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.moves.reading import BLANK, Move, Post, Reading, reading

HIMSELF = ""


class Prayer(StrEnum):
    ATTACK = "attaque"
    DEFENCE = "défense"
    NONE = "aucune"


@dataclass(frozen=True)
class Annonce(Move):
    """`honours` are names as written, or HIMSELF. `prayers` is None if he does not pray."""

    is_lasting = True
    honours: tuple[str, ...] = ()
    prayers: tuple[Prayer, ...] | None = None

    @property
    def missing(self) -> tuple[str, ...]:
        is_unclear = self.prayers is not None and len(self.prayers) != 1
        return (*["honours"] * (len(self.honours) > 1), *["prayers"] * is_unclear)

    @property
    def plain(self) -> str:
        honour = (self.honours[0] or "moi-même") if len(self.honours) == 1 else BLANK
        prayer = self.prayers[0] if self.prayers and len(self.prayers) == 1 else BLANK
        parts = [f"(honneur : {honour})"] * bool(self.honours)
        return " ".join([*parts, *[f"(prière : {prayer})"] * (self.prayers is not None)])


_HONOUR, _SELF, _KIN, _BEARS, _FIGHTS = "honour", "self", "kin", "bears", "fights"
_HEAVEN, _PRAYS, _WISHES, _BOON = "heaven", "prays", "wishes", "boon"
_CHAMPION = "champion"
_KINDRED = {
    "la mère": "mere", "le père": "pere", "la sœur": "soeur", "le frère": "frere",
    "l’épouse": "epouse", "l’époux": "epoux|mari", "la promise": "promise|fiancee",
    "le promis": "fiance", "la marraine": "marraine",
}  # fmt: skip
WORDS = (
    Slot(
        _HONOUR,
        (NAME, _SELF, _KIN),
        "honneur|couleur|JOUTER/COMBATTRE/COURIR pour|se BATTRE pour|DEDIER"
        "|ETRE/FAIRE/DECLARER/voici champion/championne de/d/du?",
    ),
    Words(_CHAMPION, "champion|championne"),
    Words(_SELF, "moi meme|lui meme|elle meme"),
    Words(_KIN, _KINDRED),
    Words(_BEARS, "DEFENDRE|PORTER|ARBORER|SOUTENIR|NOUER|PRENDRE"),
    Words(_FIGHTS, "JOUTER|COMBATTRE|se BATTRE|COURIR|ROMPRE"),
    Words(
        _HEAVEN,
        "dieu|tres haut/hault|aristote|christos|saint|sainte|ciel|createur|tout puissant|vierge"
        "|notre dame|eternel|archange|jesus|providence|deos|seigneur",
    ),
    Words(
        _PRAYS,
        "PRIER|IMPLORER|SUPPLIER|INVOQUER|se RECOMMANDER|priere|recommandation|oraison"
        "|CONJURER|ADJURER|en remets/remet",
    ),
    Words(_WISHES, "DEMANDER|plaise|puisse|fasse|veuille|daigne"),
    # Each is for the other side, when it is said of his adversary.
    Words(
        _BOON,
        {
            Prayer.ATTACK: "bras|lance|coup|attaque|main|pointe|fer|bois|FRAPPER|TAPER|TOUCHER"
            "|PERCER"
            "|DESARCONNER|RENVERSER|JETER|ABATTRE|TERRASSER|VISER|FENDRE",
            Prayer.DEFENCE: "selle|etrier|arcon|ecu|bouclier|defense|assiette|chute|TOMBER"
            "|a/sur cheval/monture/destrier"
            "|CHOIR|CHUTER|ENCAISSER|PARER|RESISTER|PROTEGER|PRESERVER|TENIR bon/ferme"
            "|MORDRE poussiere",
        },
    ),
)
_OTHER_SIDE = {Prayer.ATTACK: Prayer.DEFENCE, Prayer.DEFENCE: Prayer.ATTACK}
_HANDING_OVER = frozenset({"remets", "vais"})
_HIS_OWN_AFFAIR = [one.split() for one in ("je m en", "j en fais", "je me charge", "je m occupe")]
# In words.
_BRIEF, _A_CUES_REACH = 30, 4
_ELSEWHERE = frozenset("devant sous derriere vers".split())
_UNNAMED = (Subject.NONE, Subject.YOU)
_CALLS = frozenset("o oh mon ma bon doux grand et toi vous monseigneur".split())


def read_annonce(post: Post) -> list[Reading]:
    """One reading, or two where only one of its parts is sure."""
    form = post.form
    form.doubt = None
    honours = Annonce(honours=tuple(form.take(list(_honours(post)) or _honour_at_a_glance(post))))
    honour_doubt, form.doubt = form.doubt, None
    asked = form.take(list(_prayers(post)) or _prayer_at_a_glance(form))
    sides = tuple(dict.fromkeys(side for sides in asked for side in sides))
    prayers = Annonce(prayers=sides if asked else None)
    parts = [(honours, honour_doubt), (prayers, form.doubt)]
    if honours.given and prayers.given and bool(honour_doubt) == bool(form.doubt):
        parts = [(honours.completed_by(prayers), honour_doubt)]
    return [reading(move, doubt) for move, doubt in parts if move.given]


def _honours(post: Post) -> Iterator[Fill]:
    form = post.form
    fills = form.filled(_HONOUR, alone=post.context.lacks(Annonce) == ("honours",))
    # A name ahead of the verb is its subject.
    fills = [f for f in fills if not (f.cue and f.term.is_author and f.term.start < f.cue.start)]
    for fill in fills:
        if fill.cue and fill.cue.clause is not fill.term.clause and fill.term.clause.has(_HEAVEN):
            continue
        named = (w.term for w in form.message.words[fill.term.end : fill.term.end + 4] if w.term)
        apposed = next((term for term in named if NAME in term.senses), None)
        term = apposed if apposed and _KIN in fill.term.senses else fill.term
        is_apposed = _KIN in fill.term.senses and fill.term.clause is not fill.clause
        if is_apposed and "," in fill.term.clause.links:  # `dame Isaut, sa marraine`
            continue
        if fill.cue is None or _is_championed(form, fill.cue):
            yield replace(fill, value=_person(post, term), doubt=fill.doubt or _doubt(form, fill))
    yield from _fought_for(post)
    idle = (fill for fill in form.said(_HONOUR) if all(fill.term is not f.cue for f in fills))
    for fill in (fill for fill in idle if _is_championed(form, fill.term)):
        before = {word.text for word in form.message.before(fill.term, 2)}
        before |= {word.text for word in form.message.words[fill.term.start : fill.term.end]}
        sentence, everyone = fill.clause.sentence, _people(form.message.terms)
        called = [t for t in everyone if t.clause.sentence.line == sentence.line]
        others = _people(sentence.terms) or called[:1] * (not before.isdisjoint(g.YOUR))
        is_far = not others
        others = others or everyone[:1]
        if not before.isdisjoint(("propre", "propres")):
            yield replace(fill, value=HIMSELF)
        elif not before.isdisjoint(g.YOUR | g.HIS) and len(others) == 1:
            is_loose = bool(before & g.HIS) or is_far or _may_be_an_oath(others[0])
            doubt = fill.doubt or (Doubt.STORY if is_loose else None)
            yield replace(fill, value=_person(post, others[0]), doubt=doubt)
        elif len(others) == 1 and not is_far:  # `les couleurs que je porte sont celles d'Isaut`
            yield replace(fill, value=_person(post, others[0]), doubt=Doubt.LEFTOVER)


def _honour_at_a_glance(post: Post) -> list[Fill]:
    """The one person whom he names just after such a word."""
    form = post.form
    for cue in (*glimpsed(form, _HONOUR), *glimpsed(form, _CHAMPION)):
        ahead = form.message.words[cue.term.end :][:_A_CUES_REACH]
        names = _people([word.term for word in ahead if word.term])
        if names and ahead[0].text in g.OF | {":"}:
            return [replace(cue, value=_person(post, names[0]))]
    return []


def _prayer_at_a_glance(form: Form) -> list[Fill]:
    """He calls on Heaven, and in the same breath speaks of his own attack or defence."""
    calls = [fill for kind in (_HEAVEN, _PRAYS) for fill in glimpsed(form, kind)]
    for call in sorted(filter(partial(_may_be_to_heaven, form), calls), key=_lateness):
        clauses = call.clause.sentence.clauses
        is_told = call.clause.place is Place.STORY and call.clause.voice is Voice.AUTHOR
        later = clauses[clauses.index(call.clause) :]
        own = [call.clause] if is_told else [one for one in later if _is_of_him(one)]
        for clause in reversed(own):
            if sides := tuple(_boons(form, clause, is_told=is_told))[-1:]:
                is_waived = clause.mood is Mood.NEGATED and clause.has(_WISHES)
                return [replace(call, value=() if is_waived else sides)]
    return []


def _may_be_to_heaven(form: Form, call: Fill) -> bool:
    """Not so `par saint Georges`, `le seigneur de Coucy` or `je te prie`."""
    sequel = [word.text for word in form.message.after(call.term, 1)]
    if _PRAYS in call.term.senses:
        return sequel == ["pour"]
    return call.clause.words[0].text != "par" and g.OF.isdisjoint(sequel)


def _may_be_an_oath(name: Term) -> bool:
    """`Mordiou, …` opens a sentence just as a stranger's name does."""
    return not name.senses[NAME].keys and name.words[0] is name.clause.sentence.words[0]


def _people(terms: list[Term]) -> list[Term]:
    return [t for t in terms if NAME in t.senses and not (t.is_author or t.clause.has(_HEAVEN))]


def _fought_for(post: Post) -> Iterator[Fill]:
    """`C'est pour dame Ermengarde que je cours`"""
    message = post.form.message
    for fill in post.form.said(_FIGHTS):
        cleft = message.cleft_before(fill.clause)
        names = [term for term in cleft.terms if NAME in term.senses] if cleft else []
        if cleft and names and cleft.holds(frozenset({"pour"})) and not cleft.has(_HONOUR):
            yield replace(fill, value=_person(post, names[0]))


def _doubt(form: Form, fill: Fill) -> Doubt | None:
    """With no title, a name that is no player's may be a town's: `je joute pour Toulouse`."""
    named, cue = fill.term.senses.get(NAME), fill.cue
    is_titled = any(w.among(g.TITLES | g.ADJECTIVES) for w in form.message.before(fill.term, 2))
    if named is None or named.keys or is_titled or cue is None:
        return None
    is_far = any(word.text in _ELSEWHERE for word in form.message.before(cue, 2))
    return Doubt.STORY if len(cue.words) > 1 or is_far else None


def _is_championed(form: Form, cue: Term) -> bool:
    """`honneur` and `couleurs` need their verb, or to be a label or a cry."""
    if len(cue.words) > 1 or cue.words[0].role is not Role.NOUN:
        return True
    before = [word.text for word in form.message.before(cue, 3)]
    if cue.words[0].text == "couleur" and g.DETERMINERS.isdisjoint(before[:1]) and before:
        return False  # `un ruban couleur de pervenche`
    sentence, sequel = cue.clause.sentence, form.message.words[cue.end : cue.end + 1]
    is_set_out = cue.clause.verb is None and cue.clause.place is not Place.STORY
    is_set_out &= cue.clause.place in (Place.BRACKET, Place.ASIDE) or not before
    is_set_out &= not any(word.text == "a" for word in sequel)  # `honneur à toi !`
    is_a_label = is_set_out or (not before and bool(sequel) and sequel[0].text in ":=")
    is_a_cry = "pour" in before and (cue.clause.verb is None or cue.clause.verb.term is not None)
    is_borne = "en" not in before and any(
        _BEARS in term.senses and abs(term.start - cue.start) < 12 for term in sentence.terms
    )
    return is_a_label or is_a_cry or is_borne or sentence.has(_FIGHTS)


def _person(post: Post, term: Term) -> str:
    if _KIN in term.senses:
        return f"{term.senses[_KIN]} {after(post.context.author, 'de')}"
    if _SELF in term.senses or term.is_author:
        return HIMSELF
    named: Named = term.senses[NAME]
    before = post.form.message.before(term, 2)
    if not named.keys and len(before) == 2 and before[0].text in g.OF and before[1].text in g.RANKS:
        return post.form.message.written(before[1], term.words[-1])
    written = named.written if named.keys else untitled(named.written)
    return written if named.keys or not written.islower() else written.title()


def _prayers(post: Post) -> Iterator[Fill]:
    """Each gives the sides that it asks for."""
    form, sentences = post.form, post.form.message.sentences
    if post.context.lacks(Annonce) == ("prayers",) and not (
        form.terms(_HEAVEN) or form.terms(NUMBER)
    ):
        yield from (replace(fill, value=(fill.value,)) for fill in form.said(_BOON))
        return
    for term in form.terms(_PRAYS):
        clause = term.clause
        is_over = clause.mood is Mood.NEGATED and not clause.foreign and len(clause.terms) == 1
        is_for_good = clause.verb is None or clause.holds(frozenset({"plus"}))
        if is_over and is_for_good and clause.voice is Voice.AUTHOR:
            yield Fill((Prayer.NONE,), term)
    petitions = {fill.clause.sentence: fill for fill in sorted(_petitions(form), key=_lateness)}
    last_boons = _last_boons(form) if petitions else {}
    for number, sentence in enumerate(sentences):
        if fill := petitions.get(sentence):
            sides = _sides(form, fill, sentence)
            for following in sentences[number + 1 : number + 4]:
                is_amended = any(
                    c.draft > fill.clause.draft or c.is_amending for c in following.clauses
                )
                if following.line <= sentence.line + 1 and (is_amended or not sides):
                    sides = _sides(form, fill, following) or sides
            last = last_boons.get(sentence.line)
            if sides and last and last not in sides and len(sides) == 1:
                sides, fill = (last,), replace(fill, doubt=fill.doubt or Doubt.LEFTOVER)
            is_brief = len(form.message.words) <= _BRIEF
            is_firm = fill.doubt is not Doubt.STORY and (fill.rank or is_brief)
            if sides or (sides is not None and is_firm):
                is_idle = not sides and fill.rank == 0
                yield replace(
                    fill, value=sides, doubt=fill.doubt or (Doubt.STORY if is_idle else None)
                )


def _last_boons(form: Form) -> dict[int, Prayer | None]:
    """On each line, of those that he bids Heaven grant. One mostly sets the other aside first."""
    return {
        clause.sentence.line: next(_boons(form, clause, is_told=False), None)
        for clause in (term.clause for term in form.terms(_BOON))
        if clause.is_request or (clause.links == {Marker.THAT} and clause.subject is Subject.I)
    }


def _lateness(fill: Fill) -> tuple[bool, int]:
    return fill.doubt is not Doubt.STORY, -fill.term.start


def _petitions(form: Form) -> Iterator[Fill]:
    """Whatever asks something of Heaven: an oath does not, nor does `je vous prie`."""
    for fill in form.said(_PRAYS):
        word, sequel = fill.term.words[0], form.message.words[fill.term.end : fill.term.end + 1]
        is_a_label = word.role is Role.NOUN and fill.rank > 0 and len(fill.clause.foreign) <= 1
        is_for = word.role is not Role.NOUN and bool(sequel) and sequel[0].text in ("pour", "que")
        cleft = form.message.cleft_before(fill.clause)
        is_for |= cleft is not None and cleft.has(_BOON)  # `c'est pour la défense que je prie`
        heavens = (term for term in fill.clause.sentence.terms if _HEAVEN in term.senses)
        # `Par saint Georges, je te prie de croire…`
        is_to_heaven = any(term.clause.words[0].text != "par" for term in heavens)
        if is_a_label or is_for or is_to_heaven:
            yield fill
    for fill in form.uttered(_HEAVEN):
        clause, after = fill.clause, form.message.after(fill.term, 1)
        if fill.term.words[0].is_hyphened:  # `ventre-saint-gris`
            continue
        if fill.term.words[0].text in g.TITLES and any(
            w.term and NAME in w.term.senses for w in after
        ):
            continue
        if clause.place is Place.STORY or clause.subject is Subject.AUTHOR:
            is_asked = clause.voice is not Voice.OTHER and clause.has(_WISHES)
        else:
            first = clause.sentence.clauses[0]
            is_wished = first.links == {Marker.THAT} or (
                Marker.THAT in clause.links and not clause.links.isdisjoint({",", ":", Marker.AND})
            )
            is_wished |= any(
                one.links == {Marker.THAT, ":"} and one.holds(g.ME)
                for one in clause.sentence.clauses
            )
            is_asked = clause.has(_WISHES) or is_wished or _is_bidden(form, fill.term)
            is_asked |= clause.holds(frozenset({"VOULOIR"})) and clause.holds(g.ME)
            is_asked |= clause.holds(frozenset({"a", "au"})) and clause.sentence.has(_WISHES)
            is_asked &= not (clause.subject is Subject.YOU and clause.has(_WISHES))  # mere advice
            is_asked |= _is_addressed(fill.term) and _says_please(clause.sentence)
        if not is_asked and clause.place is not Place.STORY and _is_addressed(fill.term):
            yield replace(fill, doubt=Doubt.STORY)
        if is_asked:  # what is wished for is in the subjunctive, and no less meant
            is_meant = fill.doubt is Doubt.MOOD and Marker.THAT in clause.links
            yield replace(fill, doubt=None) if is_meant and clause.speaker is Voice.AUTHOR else fill


def _says_please(sentence: Sentence) -> bool:
    return any(word.text == "prie" and Marker.IDLE in word.markers for word in sentence.words)


def _is_addressed(heaven: Term) -> bool:
    """It opens its clause, and is neither an oath nor spoken of."""
    clause = heaven.clause
    leads = (word for word in clause.words if word.index < heaven.start)
    is_an_oath = any(Marker.THAT in one.links for one in clause.sentence.clauses[1:2])
    is_an_oath &= clause.verb is None
    return all(w.text in _CALLS | g.ADJECTIVES for w in leads) and not (
        is_an_oath or clause.holds(g.OF)
    )


def _is_bidden(form: Form, heaven: Term) -> bool:
    """`Christos, tiens-moi ferme`"""
    is_called = heaven.clause.verb is None and all(
        word.text in _CALLS | g.TITLES or word.term for word in form.message.before(heaven, 3)
    )
    ahead = [word.clause for word in form.message.words[heaven.end : heaven.end + _BRIEF]]
    near = (c for c in ahead if c is not heaven.clause and c.sentence.line == heaven.words[0].line)
    own = heaven.clause.sentence.clauses
    is_an_oath = any(Marker.THAT in clause.links and clause.verb for clause in own[1:2])
    return is_called and any(map(_is_an_entreaty, own if is_an_oath else (*own, *near)))


def _is_an_entreaty(clause: Clause) -> bool:
    if not clause.words or clause.is_subordinate or clause.subject not in _UNNAMED:
        return False
    first = clause.words[0].text
    is_for_him = clause.holds(g.ME) and first not in g.DETERMINERS | g.PREPOSITIONS
    return is_for_him or first in ("faites", "fais")


def _sides(form: Form, petition: Fill, sentence: Sentence) -> tuple[Prayer, ...] | None:
    """None if it asks nothing for himself."""
    is_told = petition.clause.place is Place.STORY
    clauses = [c for c in sentence.clauses if c.words and c.words[-1].index >= petition.term.start]
    is_cleft = form.message.cleft_before(petition.clause) is not None
    if is_cleft or (_HEAVEN in petition.term.senses and petition.clause.verb is None):
        clauses = sentence.clauses
    sides, draft, is_asked = dict[Prayer, None](), petition.clause.draft, False
    for clause in clauses:
        goes_on = Marker.WHO in clause.links or (
            clause.subject is Subject.I and "," in clause.links
        )
        if _sees_to_it_himself(clause):
            # `pour ce qui est de frapper, je m'en charge`
            is_of_that = clause.holds(frozenset({"en"})) and not (clause.terms or is_asked)
            sides = {} if is_of_that else sides
            continue
        if clause.is_request and not is_asked:  # all before it only led up to it
            sides, is_asked = {}, True
        if sides and (goes_on or clause.links & {Marker.LEST, Marker.BECAUSE, Marker.WHILE}):
            break
        is_waived = clause.verb is None and clause.leans_on is not None
        is_waived |= clause.has(_WISHES) or clause.has(_PRAYS)
        if (clause.draft > draft or Marker.BUT in clause.links) and clause.has(_BOON):
            sides, draft = {}, clause.draft
        if not (clause.mood is Mood.NEGATED and is_waived):
            sides |= dict.fromkeys(_boons(form, clause, is_told=is_told))
    is_for_him = is_told or _PRAYS in petition.term.senses or any(map(_is_of_him, clauses))
    return tuple(sides) if is_for_him else None


def _sees_to_it_himself(clause: Clause) -> bool:
    said = [word.text for word in clause.words]
    return said[:3] in _HIS_OWN_AFFAIR and not clause.holds(_HANDING_OVER)


def _is_of_him(clause: Clause) -> bool:
    """The `mon` of `mon Dieu` is not."""
    is_a_call = clause.has(_HEAVEN) and len(clause.words) == 2
    return clause.holds(g.ME) and not is_a_call


def _boons(form: Form, clause: Clause, *, is_told: bool) -> Iterator[Prayer]:
    is_of_another = not (is_told or clause.has(_HEAVEN)) and clause.subject is Subject.ANOTHER
    for term in (term for term in clause.terms if _BOON in term.senses and not term.is_struck):
        side, word = term.senses[_BOON], term.words[0]
        before = {one.text for one in form.message.before(term, 3)}
        owner = form.is_his(term)
        if word.role is Role.NOUN:
            is_theirs = not is_told and (owner is False or (owner is None and "lui" in before))
            is_theirs |= is_of_another and owner is None
        elif side is Prayer.ATTACK:
            is_helped = not before.isdisjoint({"aide", "fasse", "fais", "faites"})
            is_theirs = not is_helped and not before.isdisjoint({"me", "m", "sois", "etre"})
        else:
            is_theirs = is_of_another or (
                not before.isdisjoint({"faire", "fasse"}) and "me" not in before
            )
        sequel = (one.term for one in form.message.after(term, 2) if one.term)
        if side is Prayer.DEFENCE and any(
            NAME in one.senses and not one.is_author for one in sequel
        ):
            continue
        if before.isdisjoint(g.YOUR) and not (word.role is Role.NOUN and is_discarded(term)):
            yield _OTHER_SIDE[side] if is_theirs else side
