"""`Je défends l'honneur de dame Ysabeau`"""

from parsers.moves.french.elision import after
from parsers.moves.french.mood import CLAUSE_BREAK, is_label, is_meant
from parsers.moves.french.names import HONOURS, PARTICLES, TITLES
from parsers.moves.french.narration import Context, is_authors_deed
from parsers.moves.french.text import Span, Text, phrase

HIMSELF = ""

_OF = r"(?:de|d|du|des)"
_CHAMPIONS = (
    r"(?<!\bavait )(?<!\bavais )(?<!\blongtemps )"
    r"(?:defend\w*|port(?:e|es|er|era|erai|erait|a|ai|ait|ant)|arbor\w+|(?:me|se) bat\w*"
    r"|(?:jout|combat|cour|lutt|concour|chevauch|dedi)\w*(?= (?:\w+ ){0,3}(?:pour|en|sous|a))"
    r"|entre(?:ra|rai)? en lice)"
)
_HONOUR = r"(?:honneur|couleurs?)"
_QUALIFIED = rf"(?: (?!{_OF} )[a-z]+){{0,4}}?"
_CHAMPIONING = phrase(
    rf"(?P<verb>{_CHAMPIONS}) (?:(?!ne |pas |point )\w+ |, ){{0,9}}?"
    rf"(?:(?P<own>(?:mon|mes|son|ses) (?:propres? |seule?s? )?{_HONOUR})"
    rf"|(?P<yours>(?:votre|vos|ton|tes) {_HONOUR})"
    rf"|(?:(?:l|les|aux) {_HONOUR}{_QUALIFIED}|(?P<elided>celui|celles)) {_OF})"
)
_WEARS = phrase(r"port\w+|arbor\w+")
_IN_THE_COLOURS = phrase(rf"aux couleurs {_OF}")
_BESIDE_THE_POINT = phrase(
    rf"(?:toast|sante|atteinte|coup|ombrage|tort|regards?|devant|vers|contre)"
    rf"(?: \w+){{1,2}} {_HONOUR}"
)
_FRONTED = phrase(
    rf"(?:c est|ce sont|ce sera) (?:pour |en |sous )?"
    rf"(?:(?:l|les) {_HONOUR} {_OF}|(?P<own>(?:mon|mes) (?:propres? )?{_HONOUR})"
    rf"|(?P<yours>(?:votre|vos|ton|tes) {_HONOUR}))"
)
_WAR_CRY = phrase(rf"(?:pour|en) l honneur {_OF}")
_TILTING = r"(?:joutes?|tournoi|combats?|lances?|passes?|victoires?)"
# These say nothing of honour, so that only a person's own name makes a choice of them.
_DEDICATION = phrase(
    r"(?P<verb>jout(?:e|er|era|erai|a|ait)|combat(?:s|tre|trai?|tait|tit)?"
    r"|(?:me|se) bat(?:s|tre|trai?)?|entre(?:ra|rai)? en lice|dedi(?:e|er|era|erai|a)"
    r"|suis|serai|sera|me fais|se fait|se fit)"
    r"(?: (?:aujourd hui|ce jour|ici|donc|\w{3,}ment))?"
    rf" (?:(?P<cause>pour|au nom {_OF})|(?:ce|cette|ma|mon|mes|sa|son|ses) {_TILTING} a"
    rf"|(?P<champion>(?:le champion|la championne) {_OF}))"
)
_TO_BE = phrase(r"suis|serai|sera|\w+ (?:fais|fait|fit)")
_SOMEONE_DEAR = phrase(
    r"(?:m(?:a|on)|s(?:a|on)|la|le)(?: (?:tres|belle|douce|tendre|chere?|gente|noble|mie|promise?"
    r"|epou(?:se|x)|soeur|mere|fille|cousine|amie?|fiancee?|bien aimee?|dame)(?: ,)?){1,4}"
)
_CRY_END = phrase(r"!|, (?:en avant|sus|a moi|chargez|montjoie)")
_A_NOUNS_LEAD = phrase(r"(?:l[ae]|une?|ce|cette|[ms](?:a|on)|\w+(?:ier|iere)|belle|beau)$")
_HEAVEN = phrase(r"dieu|aristote|christos|sainte?|tres haut|notre dame")
_A_CAUSE = phrase(r"gagner|vaincre|triompher|survivre|rire|gloire|amour|justice|liberte|patrie")
_WHOSE = phrase(rf"dont (?:je|j) {_CHAMPIONS}(?: \w+){{0,2}}? (?:l|les) {_HONOUR}")
_THAT_SOMEONE = phrase(r"(?:que|qu) \w+")
_LABEL = phrase(
    rf"(?:(?:mon|pour l|pour les|mes) )?{_HONOUR}(?: defendu)? [:=]"
    rf"|(?<=[(\[] )honneur(?: {_OF})?|(?<=[\d,] )honneur(?: {_OF})?(?= \w)"
)
_ANY_HONOUR = phrase(_HONOUR)
_SOMEONES_HONOUR = phrase(rf"{_HONOUR} {_OF}|(?:votre|vos) {_HONOUR}")

_SELF = phrase(r"moi(?: meme)?|(?:lui|elle|soi) meme|le mien|les miennes|ma personne|personne")
_NAME_END = phrase(
    r"qui|que|qu|dont|en|dans|pour|avec|contre|ici|ce|cette|aujourd|je|j|sur|a|priere"
)
_STATEMENT_END = phrase(r"[.!?;()\[\]]|(?:et|mais|,) (?:je|j|il|elle|que|qu)")
_ALSO = phrase(rf"(?:et|ou) (?:celui |celles )?{_OF}")
_NOT_A_NAME = HONOURS | set("sa son ma mon la le grace majeste altesse seigneurie o".split())
_ARTICLES = {"ma": "la ", "mon": "le ", "mes": "les ", "sa": "la ", "son": "le ", "ses": "les "}
_LONGEST_NAME = 60


def read_honours(text: Text, context: Context) -> tuple[str, ...]:
    # A label is the plainest statement: it settles what the prose around it leaves vague.
    leads = [label for label in text.find_all(_LABEL) if is_label(label)]
    if leads:
        return tuple(dict.fromkeys(name for lead in leads for name in _names_after(lead, context)))
    leads += [lead for lead in text.find_all(_CHAMPIONING) if _champions(lead, context)]
    leads += [lead for lead in text.find_all(_FRONTED) if _is_authors_cause(lead, context)]
    names = [name for lead in text.find_all(_WHOSE) if (name := _antecedent(lead))]
    for lead in leads if leads or names else _vaguer_leads(text, context):
        if lead.group_if_any("own"):
            names.append(HIMSELF)
        elif lead.group_if_any("yours"):
            names += filter(None, [_addressee(lead)])
        else:
            names += _names_after(lead, context)
    return tuple(dict.fromkeys(names))


def hints_at_honour(text: Text) -> bool:
    return bool(text.find(_SOMEONES_HONOUR)) or any(
        lead.after.written[:1].isupper() for lead in text.find_all(_DEDICATION)
    )


def _vaguer_leads(text: Text, context: Context) -> list[Span]:
    """`Pour l'honneur de Berthe !`, `je joute pour dame Berthe`"""
    cries = [
        cry
        for cry in text.find_all(_WAR_CRY)
        if not any(map(str.isalpha, cry.before.words))
        and cry.after.until(CLAUSE_BREAK).following.opening(_CRY_END)
        and is_meant(cry)
    ]
    dedications = [lead for lead in text.find_all(_DEDICATION) if _dedicates(lead, context)]
    return [lead for lead in (*cries, *dedications) if _opens_with_a_person(lead.after)]


def _dedicates(lead: Span, context: Context) -> bool:
    verb = lead.group("verb")
    # `Je suis pour Mahaut` only takes sides, and in `ma joute pour…` nobody acts.
    if verb is None or bool(verb.opening(_TO_BE)) != bool(lead.group("champion")):
        return False
    # `Le champion de Bourgogne` is a rank.
    if lead.group("champion") and not (lead.after.opening(_SOMEONE_DEAR) or _is_titled(lead.after)):
        return False
    return not verb.before.find(_A_NOUNS_LEAD) and is_meant(verb) and is_authors_deed(verb, context)


def _opens_with_a_person(words: Span) -> bool:
    """`dame Berthe`, `ma douce Berthe`, `Berthe`; not `la Bourgogne`, nor `Dieu`."""
    name = words.past(_SOMEONE_DEAR).until(CLAUSE_BREAK)
    if not name.words or name.opening(_HEAVEN) or name.opening(_A_CAUSE):
        return False
    if name.words[0] == "moi":
        return True
    is_proper = name.text.is_capitalised(name.start) and not name.written.isupper()
    return _is_titled(name) or (is_proper and name.words[0] not in _NOT_A_NAME | PARTICLES)


def _is_titled(name: Span) -> bool:
    return len(name.words) > 1 and name.words[0] in TITLES


def _champions(lead: Span, context: Context) -> bool:
    verb = lead.group("verb")
    if lead.group("elided") and not Span(lead.text, 0, lead.start).find(_ANY_HONOUR):
        return False
    if verb is None or (verb.opening(_WEARS) and not _is_worn(lead)):
        return False
    return is_meant(verb) and is_authors_deed(verb, context)


def _is_worn(lead: Span) -> bool:
    """`un ruban aux couleurs de Berthe` is; `un toast en l'honneur de Berthe` is not."""
    if lead.find(_IN_THE_COLOURS):
        return _opens_with_a_person(lead.after)
    return not lead.find(_BESIDE_THE_POINT)


def _is_authors_cause(lead: Span, context: Context) -> bool:
    """`C'est l'honneur de Berthe que je défends`, not `…que Mahaut défend`."""
    subject = lead.after.find(_THAT_SOMEONE)
    if subject is None or not is_meant(lead):
        return False
    return subject.words[1] in ("je", "j", "il", "elle") or context.is_authors_word(
        subject.words[1]
    )


def _antecedent(lead: Span) -> str | None:
    """`dame Ysabeau de Brie, dont je porte les couleurs`"""
    text, before = lead.text, lead.before
    end = before.end - (before.words[-1:] == [","])
    start = end
    while start > before.start and (
        text.is_capitalised(start - 1) or text.words[start - 1] in PARTICLES
    ):
        start -= 1
    # A sentence's first word has a capital whatever it is.
    start += start == before.start and start + 1 < end and text.words[start + 1] not in PARTICLES
    return _proper_name(Span(text, start, end)) if is_meant(lead) else None


def _addressee(lead: Span) -> str | None:
    """`Dame Ysabeau, je défends votre honneur`, or the same with the name last."""
    before = lead.before
    while before.words and not before.words[0].isalnum():
        before = before.since(before.start + 1)
    first = before.until(CLAUSE_BREAK)
    is_vocative = first.end < before.end and len(first.words) <= 5
    titled = not _NOT_A_NAME.isdisjoint(first.words) or len(first.words) == 1
    return _apposed_name(lead.after) or (_proper_name(first) if is_vocative and titled else None)


def _names_after(lead: Span, context: Context) -> list[str]:
    line = lead.sequel
    if line.words[:1] in (["«"], ['"']):
        line = line.since(line.start + 1)
    if line.opening(_SELF):
        return [HIMSELF]
    clause = line.until(CLAUSE_BREAK).until(_NAME_END)
    rest = line.since(clause.end)
    name = _proper_name(clause) or _apposed_name(rest) or _titled_name(rest)
    also = rest.opening(_ALSO)
    second = also and _proper_name(line.since(also.end).until(CLAUSE_BREAK))
    names = (name or _plain_name(clause, lead, context), second)
    return [found[:_LONGEST_NAME] for found in names if found]


def _proper_name(clause: Span) -> str | None:
    """The capitalised words of `ma douce Ysabeau de Brie`; a rank stays in `comte de Foix`."""
    text = clause.text
    capitals = [i for i in range(clause.start, clause.end) if text.is_capitalised(i)]
    start = next((i for i in capitals if text.words[i] not in _NOT_A_NAME | PARTICLES), None)
    if start is None:
        return None
    end = start + 1
    for index in range(end, clause.end):
        if index in capitals or text.words[index].isdigit():
            end = index + 1
        elif text.words[index] not in PARTICLES:
            break
    while start > clause.start and "_" in Span(text, start - 1, start + 1).written:
        start -= 1
    if start - 2 >= clause.start and text.words[start - 1] in ("de", "d", "du"):
        start -= 2
    return Span(text, start, end).written


def _apposed_name(rest: Span) -> str | None:
    """`ma promise, dame Ysabeau`"""
    if rest.words[:1] != [","]:
        return None
    return _proper_name(rest.since(rest.start + 1).until(CLAUSE_BREAK).until(_NAME_END))


def _titled_name(rest: Span) -> str | None:
    """`celle que j'aime, dame Ysabeau`: past the first clause, only a title marks the name."""
    rest = rest.until(_STATEMENT_END)
    title = next((n for n, word in enumerate(rest.words) if word in TITLES), None)
    if title is None:
        return None
    return _proper_name(rest.since(rest.start + title).until(CLAUSE_BREAK).until(_NAME_END))


def _plain_name(clause: Span, lead: Span, context: Context) -> str:
    while len(clause.words) > 1 and clause.words[0] in TITLES:
        clause = clause.since(clause.start + 1)
    player = context.players.opening(clause)
    if player.key is not None or not clause.words:
        return player.written
    # Every knight has a mother of his own.
    if article := _ARTICLES.get(clause.words[0]):
        relative = clause.since(clause.start + 1)
        article = "l’" if article != "les " and relative.folded[:1] in "aeiou" else article
        return f"{article}{relative.written} {after(context.author, 'de')}"
    return f"le {clause.written}" if lead.words[-1] == "du" else clause.written
