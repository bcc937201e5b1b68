"""Reading a Battle Royal order: where a figurine goes, whom it strikes, and its choices."""

import re
from collections.abc import Iterator
from dataclasses import replace

from parsers.french import grammar as g
from parsers.french.corrections import is_discarded
from parsers.french.grammar import Marker
from parsers.french.model import NAME, NUMBER, Clause, Mood, Person, Role, Subject, Term, Voice
from parsers.french.moods import GRANTED
from parsers.french.names import Named, Names
from parsers.french.slots import Doubt, Fill, Form, Slot, Words
from parsers.french.verbs import Tense
from parsers.moves import figurines
from parsers.moves.battle_royal_order import MERCENAIRE, TO_A_CELL, Act, Order, Posture, Verb
from parsers.moves.figurines import ABILITIES, ABILITY, CHARACTERISTICS
from parsers.moves.reading import Post, Reading, reading

_THE_HIRED = Named("le mercenaire", (MERCENAIRE,))
_AT_A_TARGET = (Verb.CHARGE, Verb.ATTACK, Verb.LOOT, Verb.SHOOT, Verb.MARK, Verb.SEND)
_CELL, _HIRED, _POSTURE, _A_POSTURE, _GAINS = "cell", "hired", "posture", "a posture", "gains"
_LEAVES, NAMES, RETURNS = "leaves", "names", "doubles"
_THE_MONSTER = "mercenaire/merco/monstre/ogre"
_BEFORE_A_SIGN = (":", "joueur", "corps", "cadavre")
_LEFT = frozenset({"QUITTER"})
_APPOSED = _MOST_IDLE = 4
_FROM = ("de", "depuis")
_PACES = (Verb.RUN, Verb.WALK, Verb.PLACE)
_WEIGHTY = (Verb.CHARGE, Verb.SHOOT, Verb.LOOT, Verb.DISENGAGE, Verb.SEND)
_TARGETS = (NAME, _HIRED)
_CUES = {
    Verb.DISENGAGE: "DESENGAGER|se DESENGAGER|desengagement|se DEGAGER"
    "|ROMPRE/FUIR/QUITTER combat/melee",
    Verb.RUN: "COURIR|course|SPRINTER|se ENFUIR|FUIR|DETALER|GALOPER|FONCER|en courant"
    "|au? pas de course|sprint|jambes a cou|ventre a terre|a toutes jambes/allure/vitesse",
    Verb.WALK: "MARCHER|marche|au pas|CHEMINER|sans se presser",
    Verb.GO: "ALLER|AVANCER|se DEPLACER|RECULER|se RENDRE|se DIRIGER|FILER|PARTIR|REPARTIR|BOUGER"
    "|se FAUFILER|se GLISSER|se REPLIER|se APPROCHER|direction|deplacement|cap sur",
    Verb.PLACE: "se PLACER|se DEPLOYER|se POSTER|se METTRE|se INSTALLER|se POSITIONNER|COMMENCER"
    "|PLACER/POSER/METTRE moi/figurine|DEPLOYER|DEMARRER|DEBUTER|depart|deploiement|placement"
    "|position",
    Verb.CHARGE: "CHARGER|se CHARGER|charge|FONCER/FONDRE/SAUTER/BONDIR sur"
    "|se RUER/JETER/PRECIPITER"
    "|sus a/au|au contact",
    Verb.ATTACK: "ATTAQUER",
    Verb.LOOT: "PILLER|pillage|FOUILLER|DEPOUILLER|DETROUSSER",
    Verb.SHOOT: "TIRER|tir|feu|DECOCHER|VISER|fleche|carreau",
    Verb.MARK: "cible|CIBLER|FRAPPER|priorite",
    Verb.SEND: "ENVOYER|LACHER|LANCER|DIRIGER",
}
WORDS = (
    *figurines.WORDS,
    *(Slot(verb, (_CELL,), _CUES[verb]) for verb in TO_A_CELL),
    *(Slot(verb, _TARGETS, _CUES[verb]) for verb in _AT_A_TARGET),
    Words(_HIRED, {_THE_HIRED: _THE_MONSTER}),
    Words(
        Verb.STAY,
        "BOUGER pas/plus/point pouce?|pas BOUGER|sans BOUGER|RESTER|RESTER sur/en place|immobile"
        "|PASSER mon/son tour"
        "|aucun/pas mouvement/deplacement|TENIR position|FAIRE rien",
    ),
    Words(_A_POSTURE, "posture|mode|tout en"),
    Words(
        _POSTURE,
        {
            Posture.ATTACK: "attaque|att|offensif|offensive|agressive",
            Posture.BALANCE: "equilibre|equilibree",
            Posture.DEFENCE: "defense|def|defensif|defensive",
        },
    ),
    Words(_GAINS, "gain|mon/mes/son/ses point|DEPENSER|AUGMENTER"),
    Words(_LEAVES, "LAISSER corps/cadavre/depouille"),
    Words("corpse", "corps|cadavre|depouille|case|figurine"),
    Words(GRANTED, f"PIOCHER/CONTROLER/AVOIR/JOUER {_THE_MONSTER}|ca rate/echoue"),
    Words(NAMES, "NOMMER|BAPTISER|APPELER|se APPELER|se NOMMER"),
    Words(RETURNS, "REDOUBLER"),
)
PARTS = (_POSTURE, _CELL)
NOTATIONS = (
    *figurines.NOTATIONS,
    (
        _CELL,
        re.compile(
            r"(?<![^\W_])(?P<file>[A-Za-z](?=-?\d)|[A-Z](?= \d\d?\b))[ -]?(?P<rank>\d\d?)(?![^\W_])"
        ),
    ),
)


def read_order(post: Post) -> Iterator[Reading]:
    form = post.form
    form.doubt = None
    sent = list(_sendings(form))
    labels = (term for term in form.terms(_HIRED) if _is_sent(term))
    form.set_aside(
        [*(term for fill in sent for term in fill.clause.terms), *(labels if sent else ())]
    )
    moves = list(_moves(post))
    if not any(fill.value.cell for fill in moves):
        moves += _by_a_verb_of_no_list(form)
    acts = [*moves, *(fill for verb in _AT_A_TARGET for fill in _aimed(post, verb)), *sent]
    postures = list(_postures(form))
    gains, abilities = _gains(form), [f for f in form.said(ABILITY) if _is_claimed(form, f)]
    leaves = form.said(_LEAVES)
    parts = [*acts, *postures, *gains, *abilities, *leaves]
    if not parts:
        return
    # The story has no say in an order that stands beside it.
    aimed = [f for f in acts if f.value.cell or (f.value.target and f.value.target.written)]
    stays = [fill for fill in acts if fill.value.verb is Verb.STAY]
    rank = min(max(fill.rank for fill in ([*aimed, *stays] or acts or parts)), 1)
    acts = _standing(form, [fill for fill in acts if fill.rank >= rank])
    move = Order(
        acts=tuple(dict.fromkeys(fill.value for fill in acts)),
        postures=tuple(form.take(postures)),
        gains=tuple(form.take(gains)),
        abilities=tuple(form.take(abilities)),
        leaves_body=bool(form.take(leaves)),
        flaw=_flaw(form, parts, bool(postures), bool(gains or abilities)),
        put_off=form.put_off(),
    )
    used = {term for fill in parts for term in (fill.term, fill.cue)}
    if any(_is_left_over(form, term, used) for term in form.unexplained(_CELL, NAME, _HIRED)):
        form.waver(Doubt.LEFTOVER)
    if _has_an_aimless_verb(form, acts, used) or _has_two_minds(form, acts):
        form.waver(Doubt.LEFTOVER)
    if form.has_condition(_CELL, NAME, _POSTURE, *_AT_A_TARGET):
        form.waver(Doubt.MOOD)
    is_plain = (
        not form.doubt
        and all(
            fill.rank and fill.clause.person is not Person.THIRD and not fill.clause.foreign
            for fill in parts
        )
        and all(
            act.verb is Verb.STAY or act.cell or (act.target and act.target.keys)
            for act in move.acts
        )
    )
    if is_plain or not post.context.is_public:
        yield reading(move, form.doubt)


def _has_an_aimless_verb(form: Form, acts: list[Fill], used: set[Term | None]) -> bool:
    """`je fuis vers le nord`, `je tire sur le gros`: he means something, and it is not in hand."""
    for verb in (*TO_A_CELL, *_AT_A_TARGET):
        for fill in form.said(verb):
            near = (fill.term.words[-1], *form.message.after(fill.term, 1))
            is_aimed = any(word.text in ("vers", "sur") for word in near)
            is_aimed |= verb in _WEIGHTY and all(act.value.verb is not verb for act in acts)
            if is_aimed and fill.doubt is None and used.isdisjoint(fill.clause.terms):
                return True
    return False


def _has_two_minds(form: Form, acts: list[Fill]) -> bool:
    """`Colin ou Oriane`, `sinon je marche`, `le 1 et le 3`"""
    verbs = [act.verb for act in {fill.value for fill in acts}]
    is_listed = len(form.unexplained(NUMBER)) > 1 and any(fill.value.target for fill in acts)
    is_otherwise = any(Marker.OR in fill.clause.links for fill in acts)
    return is_listed or is_otherwise or len(set(verbs)) < len(verbs)


def _is_left_over(form: Form, term: Term, used: set[Term | None]) -> bool:
    """A cell, or someone to whom he does something, that the order leaves out."""
    clause = term.clause
    if term in used or term.is_author or Marker.IN_ORDER in clause.links:
        return False
    if _CELL in term.senses:
        is_origin = any(word.text in _FROM for word in form.message.before(term))
        is_there = clause.verb is None or clause.verb.among(g.AUXILIARIES)
        is_a_landmark = is_there and bool(clause.foreign or clause.has(_HIRED) or clause.has(NAME))
        return not (is_origin or is_a_landmark) and not any(one in used for one in clause.terms)
    is_a_deed = clause.verb is not None and not clause.verb.entry.is_known
    is_a_deed |= clause.subject is Subject.AUTHOR and len(clause.foreign) == 1
    return (
        is_a_deed and clause.voice is Voice.AUTHOR and not any(one in used for one in clause.terms)
    )


def _standing(form: Form, acts: list[Fill]) -> list[Fill]:
    """The last word counts, among moves and among each kind of choice."""
    kinds = ((Verb.SHOOT,), (Verb.MARK,), (Verb.SEND,))
    moving = [fill for fill in acts if all(fill.value.verb not in kind for kind in kinds)]
    if any(fill.value.cell or fill.value.target for fill in moving):
        moving = [
            f
            for f in moving
            if f.value.cell
            or f.value.target
            or f.value.verb is Verb.DISENGAGE
            or (f.value.verb is Verb.STAY and f.clause.draft > moving[0].clause.draft)
        ]
    moving = _without_landmarks(moving)
    paced = {fill.value.cell for fill in moving if fill.value.verb in _PACES and fill.value.cell}
    moving = [f for f in moving if f.value.verb is not Verb.GO or f.value.cell not in paced]
    if any(fill.clause.subject is Subject.I for fill in moving):
        # `Charger le mercenaire, merci bien : je cours en C8`
        moving = [
            fill
            for fill in moving
            if fill.clause.verb or fill.clause.draft or not _is_an_infinitive(fill)
        ]
    moving.sort(key=lambda fill: fill.term.start)
    # `Je vise Oriane et je tire`
    named = {fill.value.verb for fill in acts if fill.value.target and fill.value.target.written}
    is_said = [
        f for f in acts if f.value.verb in named and not (f.value.target and f.value.target.written)
    ]
    moving, acts = ([f for f in some if f not in is_said] for some in (moving, acts))
    groups = [moving, *([f for f in acts if f.value.verb in kind] for kind in kinds)]
    kept = [fill for group in groups for fill in form.best(group)]
    for fill in kept:
        form.waver(fill.doubt)
    return _joined(kept)


def _without_landmarks(moving: list[Fill]) -> list[Fill]:
    """A bare cell gives way to one that he says he goes to, or else takes its verb."""
    bare = {f.term for f in moving if f.value.cell and not f.cue and f.value.verb is Verb.PLACE}
    told = [fill for fill in moving if fill.value.cell and fill.term not in bare]
    kept = []
    for fill in moving:
        if not told or fill.term not in bare:
            kept.append(fill)
        elif fill.clause.draft > told[-1].clause.draft:
            kept.append(replace(fill, value=replace(told[-1].value, cell=fill.value.cell)))
        elif fill.term.start > told[0].term.start:
            kept.append(fill)
    return kept


def _joined(acts: list[Fill]) -> list[Fill]:
    """`pille X puis K12`, and `je me désengage et je marche en L4`, are one move."""
    first = next(
        (f for f in acts if f.value.verb in (Verb.LOOT, Verb.DISENGAGE) and not f.value.cell), None
    )
    onward = next(
        (f for f in acts if first and f.value.cell and f.term.start > first.term.start), None
    )
    leaving = {f.value.cell for f in acts if f.value.verb is Verb.DISENGAGE and f.value.cell}
    acts = [
        f for f in acts if f.value.cell not in leaving or f.value.verb not in (Verb.GO, Verb.WALK)
    ]
    if (
        first is None
        or onward is None
        or (first.value.verb, onward.value.verb) == (Verb.DISENGAGE, Verb.RUN)
    ):
        return acts
    joined = replace(first, value=replace(first.value, cell=onward.value.cell))
    return [joined if fill is first else fill for fill in acts if fill is not onward]


def _is_the_hireds(clause: Clause) -> bool:
    """The mercenaire is its subject."""
    verb = clause.verb
    return verb is not None and any(
        _HIRED in t.senses and t.end <= verb.index for t in clause.terms
    )


def _is_an_infinitive(fill: Fill) -> bool:
    return (fill.cue or fill.term).words[0].tenses == {Tense.INFINITIVE}


def _is_done(fill: Fill) -> bool:
    """`J'ai couru en C4`"""
    is_compound = fill.cue is not None and fill.cue.words[0].tenses == {Tense.PARTICIPLE}
    return is_compound and fill.clause.verb is not None


def _cell(term: Term) -> str:
    found = term.senses[_CELL]
    return f"{found['file'].upper()}{found['rank']}"


def _moves(post: Post) -> Iterator[Fill]:
    form, aimed = post.form, set[Term]()
    for verb in TO_A_CELL:
        for fill in form.filled(verb, requests=verb is Verb.PLACE):
            aimed.add(fill.term)
            if _is_the_hireds(fill.clause) or _is_done(fill):
                continue
            term, after = fill.term, form.message.after(fill.term, 3)
            onward = next((w.term for w in after if w.term and _CELL in w.term.senses), None)
            is_origin = any(w.text in _FROM for w in form.message.before(term))
            paces = [v for v in (Verb.DISENGAGE, Verb.RUN, Verb.WALK) if fill.clause.has(v)]
            paces = _pace_on_second_thoughts(form, fill) or paces or _pace_beside(fill.clause)
            if verb is Verb.GO:
                paces = paces or _pace_before(fill.clause) or _only_pace(form)
            if not is_origin or onward:
                yield replace(fill, value=Act(paces[0] if paces else verb, _cell(onward or term)))
        for fill in form.said(verb) if verb in (Verb.DISENGAGE, Verb.RUN, Verb.WALK) else ():
            is_his = fill.clause.subject in (Subject.I, Subject.NONE) and fill.rank
            if (
                is_his
                and not fill.clause.has(_CELL)
                and not fill.clause.foreign
                and len(fill.clause.keywords) == 1
            ):
                yield replace(fill, value=Act(verb))
    strays = set(form.unexplained(_CELL))
    for fill in form.said(_CELL):
        clause = fill.clause
        is_origin = any(w.text in _FROM for w in form.message.before(fill.term))
        if fill.term not in aimed and _is_bare(clause) and not is_origin and fill.term in strays:
            pace = [*_pace_beside(clause), *_pace_before(clause), Verb.PLACE][0]
            yield replace(fill, value=Act(pace, _cell(fill.term)))
    for fill in form.said(Verb.STAY):
        if not form.complement(fill.term) and not fill.clause.has(_POSTURE):
            cells = [term for term in fill.clause.terms if _CELL in term.senses]
            yield replace(fill, value=Act(Verb.STAY, _cell(cells[0]) if cells else None))


def _pace_beside(clause: Clause) -> list[Verb]:
    """`il avance, au pas, en Q15`"""
    alone = [
        c
        for c in clause.sentence.clauses[:12]
        if len(c.terms) == 1 and not c.foreign and (c.verb is None or c.subject is Subject.I)
    ]
    return [
        v for v in (Verb.RUN, Verb.WALK) if any(c.has(v) and c.mood is Mood.STATED for c in alone)
    ]


def _only_pace(form: Form) -> list[Verb]:
    """`Au pas de course ! Direction E4.`"""
    paces = [v for v in (Verb.RUN, Verb.WALK) if any(not fill.doubt for fill in form.said(v))]
    return paces if len(paces) == 1 else []


def _pace_on_second_thoughts(form: Form, fill: Fill) -> list[Verb]:
    """`je marche en E4… non, j'y cours`"""
    last_cell = form.terms(_CELL)[-1]
    return [
        pace
        for pace in (Verb.RUN, Verb.WALK)
        for later in form.said(pace)[-1:]
        if later.clause.draft > fill.clause.draft and later.term.start > last_cell.start
    ]


def _pace_before(clause: Clause) -> list[Verb]:
    """`il avance au pas, sans courir, jusqu'en O16`"""
    clauses = clause.sentence.clauses
    earlier = [
        c for c in clauses[: clauses.index(clause)][-4:] if not c.has(_CELL) or c.holds(_LEFT)
    ]
    stated = [one for one in earlier if one.mood is Mood.STATED and one.voice is clause.voice]
    paces = (Verb.DISENGAGE, Verb.RUN, Verb.WALK)
    return [pace for pace in paces if any(one.has(pace) for one in stated)]


def _by_a_verb_of_no_list(form: Form) -> Iterator[Fill]:
    """The one cell that he names, but for where he stands, is where he goes."""
    cells = [
        fill
        for fill in form.said(_CELL, requests=True)
        if not any(word.text in _FROM for word in form.message.before(fill.term))
        if not fill.clause.holds(_LEFT)
        if not fill.clause.holds(g.AUXILIARIES)
        if all(term.is_author for term in fill.clause.terms if NAME in term.senses)
        if not fill.clause.has(_HIRED) and not fill.clause.has(Verb.STAY)
    ]
    cells = [fill for fill in cells if fill.clause.subject is Subject.I] or cells
    for fill in cells if len(cells) == 1 else ():
        sentence = fill.clause.sentence
        paces = [v for v in _PACES if any(f.clause.sentence is sentence for f in form.said(v))]
        pace, doubt = (paces[0], None) if len(paces) == 1 else (Verb.GO, Doubt.LEFTOVER)
        yield replace(fill, value=Act(pace, _cell(fill.term)), doubt=fill.doubt or doubt)


def _is_bare(clause: Clause) -> bool:
    keywords = len(clause.keywords) - clause.has("corpse")
    # `en J10 il y a un rocher`
    following = clause.sentence.clauses[clause.sentence.clauses.index(clause) + 1 :][:1]
    is_a_setting = any(one.links == {" "} and one.subject is Subject.IT for one in following)
    return keywords == 1 and not (clause.foreign or clause.has(NAME) or is_a_setting)


def _aimed(post: Post, verb: Verb) -> Iterator[Fill]:
    form = post.form
    fills = [fill for fill in form.filled(verb) if not fill.term.is_author]
    for fill in fills:
        between = form.message.words[fill.cue.end : fill.term.start] if fill.cue else []
        is_a_thing = bool(between) and between[0].text in g.DETERMINERS and between[-1].text == "a"
        is_anothers = (
            fill.cue is not None
            and fill.cue.words[0].role is Role.NOUN
            and len(fill.cue.words) == 1
            and (bool(between) and between[0].text in g.OF and verb is not Verb.LOOT)
        )
        is_sent = verb is not Verb.SEND or fill.clause.sentence.has(GRANTED)
        if is_sent and not (
            is_a_thing or is_anothers or _is_the_hireds(fill.clause) or _is_done(fill)
        ):
            is_by_proxy = (
                fill.clause.has(_HIRED) and fill.clause.has(NAME) and verb is not Verb.SEND
            )
            doubt = fill.doubt or (Doubt.LEFTOVER if is_by_proxy else None)
            yield replace(fill, value=Act(verb, target=_target(post, fill.value)), doubt=doubt)
    cues = {fill.cue for fill in fills}
    idle = [f for f in form.said(verb) if f.term not in cues] if verb is not Verb.SEND else []
    for fill in idle[-_MOST_IDLE:]:
        if act := _unnamed(post, fill, verb):
            yield replace(fill, value=act)


def _target(post: Post, named: Named) -> Named:
    is_hired = (
        not named.keys and Names({MERCENAIRE: post.context.scene.hired}).named(named.written).keys
    )
    return _THE_HIRED if is_hired else named


def _unnamed(post: Post, fill: Fill, verb: Verb) -> Act | None:
    """By the board's sign for him, or by nothing at all."""
    signs, term, clause = post.context.scene.signs or {}, fill.term, fill.clause
    after = [
        word
        for word in post.form.message.words[term.end : term.end + 5]
        if word.line == term.words[0].line
        and (word.text == "m" or not (word.entry.is_light or word.text in _BEFORE_A_SIGN))
    ]
    after = [] if after[1:] and after[1].text == "." and after[0].text == "m" else after
    if after and after[0].text.upper() in signs and not any(w.is_foreign for w in after[1:2]):
        key = signs[after[0].text.upper()]
        player = post.context.players.spelt_out(Named("", (key,))) if key else _THE_HIRED
        return Act(verb, target=player)
    if verb in _WEIGHTY and (named := _only_one_spoken_of(post, fill)):
        post.form.waver(Doubt.LEFTOVER)
        return Act(verb, target=named)
    is_bare = not clause.foreign and len(clause.keywords) == 1 and fill.rank > 0
    is_his = clause.subject in (Subject.I, Subject.NONE) and term.words[0].role is not Role.NOUN
    if is_bare and is_his and verb in (Verb.CHARGE, Verb.LOOT, Verb.SHOOT):
        return Act(verb, target=Named("", ()))
    return None


def _only_one_spoken_of(post: Post, cue: Fill) -> Named | None:
    """`Pauvre Firmin. Je pille son corps`"""
    form = post.form
    # Or `je charge la duelliste, Éléonore donc`.
    near = (t for t in form.terms(NAME) if t.start < cue.term.end + _APPOSED and not t.is_author)
    players = {term.senses[NAME] for term in near if term.senses[NAME].keys}
    is_aimless = not any(form.filled(verb) for verb in _AT_A_TARGET)
    is_his = cue.clause.subject is Subject.I and cue.doubt is None
    return players.pop() if len(players) == 1 and is_aimless and is_his else None


def _sendings(form: Form) -> Iterator[Fill]:
    """`mercenaire : X`, `le mercenaire charge X`, `j'envoie le mercenaire sur X`"""
    named = [fill for fill in form.uttered(_HIRED) if _is_sent(fill.term)]
    controlled = [Fill(None, term) for term in form.terms(GRANTED) if _is_control(term)]
    for fill in (*named, *controlled):
        for word in form.message.words[fill.term.end : fill.term.end + 10]:
            is_his_own = word.text in ("je", "j") and not word.clause.has(Verb.SEND)
            is_apart = word.text == "," and fill.value and not word.clause.has(Verb.SEND)
            is_over = word.text in (".", "me", "m") or is_apart
            if is_his_own or is_over or word.line != fill.term.words[0].line:
                break
            if word.term and NAME in word.term.senses:
                act = Act(Verb.SEND, target=word.term.senses[NAME])
                yield replace(fill, value=act, term=word.term)
                break
    for fill in form.uttered(_HIRED):  # `pour le mercenaire, ce sera X`
        leads = [word.text for word in form.message.before(fill.term, 2)]
        is_a_label = fill.clause.verb is None and leads == ["le", "pour"]
        names = [t for t in fill.clause.sentence.terms if NAME in t.senses and not t.is_author]
        if is_a_label and len(names) == 1 and names[0].start > fill.term.start:
            act = Act(Verb.SEND, target=names[0].senses[NAME])
            yield Fill(act, names[0], fill.term, Doubt.LEFTOVER)
    for term in form.terms(Verb.MARK):
        if term.clause.mood is Mood.NEGATED and len(term.clause.words) == 1:
            yield Fill(Act(Verb.MARK), term)


def _is_sent(hired: Term) -> bool:
    clause = hired.clause
    leads = all(word.entry.is_light for word in clause.words if word.index < hired.start)
    is_a_target = ":" in clause.links or clause.holds(g.PREPOSITIONS - {"sur"})
    is_its_mark = [word.text for word in clause.words[:2]] == ["cible", "du"]
    return clause.has(Verb.SEND) or is_its_mark or (leads and not is_a_target)


def _is_control(term: Term) -> bool:
    return term.words[0].text != "ca" and term.clause.speaker is Voice.AUTHOR


def _postures(form: Form) -> Iterator[Fill]:
    for fill in form.said(_POSTURE):
        term, words = fill.term, form.message.words
        lead = words[max(term.start - 4, 0) : term.start]
        is_labelled = any(word.term and _A_POSTURE in word.term.senses for word in lead)
        is_a_gain = (
            fill.clause.has(NUMBER)
            or fill.clause.has(_GAINS)
            or fill.clause.holds(frozenset({"point"}))
        )
        is_in = bool(lead) and (lead[-1].text == "en" or fill.value is Posture.BALANCE)
        if is_discarded(term, g.PUTTING_AWAY):
            continue
        is_bare = len(fill.clause.words) == 1 and not any(
            w.term and _GAINS in w.term.senses for w in lead
        )
        if is_labelled or (not is_a_gain and (is_in or is_bare)):
            yield replace(fill, is_alternative=Marker.OR in fill.clause.links)


def _gains(form: Form) -> list[Fill]:
    gains = []
    for name in CHARACTERISTICS:
        fills = form.filled(name)
        for fill in fills:
            if (
                fill.value.signed
                or fill.clause.sentence.has(_GAINS)
                or any(
                    one.holds(frozenset({"point", "points"}))
                    for one in fill.clause.sentence.clauses
                )
            ):
                gains.append(replace(fill, value=(name, fill.value.value)))
        for fill in form.said(name):
            lead = form.message.words[max(fill.term.start - 3, 0) : fill.term.start]
            is_labelled = any(word.term and _GAINS in word.term.senses for word in lead)
            is_put = fill.clause.holds(frozenset({"METTRE"})) and not fill.clause.foreign[1:]
            is_labelled |= is_put and any(word.text == "point" for word in form.message.words)
            if is_labelled and all(one.cue is not fill.term for one in fills):
                gains.append(replace(fill, value=(name, None)))
    return sorted(gains, key=lambda fill: fill.term.start)


def _is_claimed(form: Form, fill: Fill) -> bool:
    clause = fill.clause
    is_with = any(word.text == "avec" for word in form.message.before(fill.term))
    is_with |= clause.holds(frozenset({"AVOIR"}))  # `il a bravoure`
    return (
        clause.sentence.has(ABILITIES)
        or (not is_with and not clause.foreign)
        or clause.holds(frozenset({"PRENDRE"}))
    )


def _flaw(form: Form, parts: list[Fill], has_posture: bool, has_gains: bool) -> str:
    def is_labelled(kind: str) -> bool:
        labels = (fill.term for fill in form.said(kind) if len(fill.clause.words) == 1)
        return any(
            form.message.words[term.end : term.end + 1] and form.message.words[term.end].text == ":"
            for term in labels
        )

    if any(fill.is_alternative for fill in parts):
        return "choice"
    if is_labelled(_A_POSTURE) and not has_posture:
        return "posture"
    return "gains" if (is_labelled(_GAINS) or is_labelled(ABILITIES)) and not has_gains else ""
