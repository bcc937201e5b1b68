"""What the words around an ornament do to it: leave it standing, or make prose of it."""

from parsers.moves.bal.figures import NOUN, Figure, is_determined
from parsers.moves.bal.ornaments import Declaration
from parsers.moves.french.mood import LATER
from parsers.moves.french.narration import Context
from parsers.moves.french.text import Span, phrase

BREAK = phrase(
    r"[,;:.!…+/-]|et|puis|mais"
    r"|(?:\w+(?:ee|euse|eux|ment)|rage|colere)(?= (?:je|j|il|elle) )|sans hesiter"
)
DEFENCE = phrase(
    r"croches? ?p\w+|crocs? en jambe|au cas ou|(?:esquiv|evit|annul|preven|precaution|prudence"
    r"|proteg|protect|defens|defend|echapp|derob|secur)\w*|par(?:er|e|ade)|contrer?"
)
# `le gifle` is a verb, and `la gifle` may be one.
MENTION = phrase(rf"le (?!gifle){NOUN}|la (?:moquerie|raillerie|gifle (?:a|au|qu|que|de \w+ a))")
_CLAUSE_END = phrase(r"[,;:.!…(\[]|et|puis|mais|qui|car|parce|pour|avant de?")
_JOINS = phrase(r"(?:(?:[,;:.!…(\[-]|mais|enfin|seulement|juste|uniquement|du moins) ?)+")
_UNREAL = phrase(
    r"du regard|des yeux|d un regard|(?:en|par la|dans [ms](?:a|es|on)) (?:pensees?|reves?|songes?"
    r"|imagination|esprit|tete|for interieur)|(?:mental|interieur|virtuel+|symbolique|verbal"
    r"|fictive|eventuel+|metaphorique)e?(?:ment)?|imaginaire|fictif|presque|pour de faux|au figure"
    r"|(?:de|avec) (?:[ms](?:on|es)|des) (?:regard|yeux|mepris|dedain|silence|mots|paroles)"
    r"|semblant|fau(?:x|sses?)|future?|promise?|(?:manque|rate|retenu|simule|reve)e|en reserve"
)
_ANOTHER_TIME = phrase(
    r"hier|jadis|autrefois|naguere|tantot|tout a l heure|un (?:autre )?jour|une autre fois"
    r"|(?:la|le|au|a la) (?:\w+ (?:suivante?|precedente?|prochaine?|d apres|d avant)"
    r"|prochaine?|(?:dernier|derniere) (?:fois|bal|mouvement))|l an (?:dernier|passe)"
    r"|apres (?:le|la|ce|cette) (?:bal|danse|mouvement|passe|final)"
    r"|a la (?:fin|sortie|premiere occasion)"
    r"|(?:sitot|aussitot|une fois) que?"
    r"|dans \w+ (?:minutes?|instants?|heures?|jours?)"
    r"|a venir|en temps voulu|le moment venu|tot ou tard|un de ces jours|pas (?:encore|maintenant)"
)
_AT_THE_FINAL = phrase(r"(?:au|pour le) final")
_DOUBT = phrase(r"ou|\w{2,}rai(?:s|t|ent)|non(?! \w)|pas vraiment")
_CONDITION = phrase(
    r"(?<!\bmeme )(?<!\bcomme )(?:si(?! (?:belle|beau|jolie?|bien|douce|gracieu\w+|charmante?"
    r"|elegante?|possible)\b)|s ils?(?! (?:vous|te) plait))"
    r"|sinon|peut etre|a moins|au cas|en cas|a condition|au besoin|le cas echeant|au moindre"
    r"|a la moindre"
)
_TAKEN_BACK = phrase(r"\?|je (?:plaisante|rigole|blague)")
_REAL_LIFE = phrase(r"retard|absence|orthographe|fautes|coquilles?|double post|pave|irl")
# `pas de danse pour moi ce soir` is a way of sitting out.
_NO_DANCING = phrase(
    r"(?:pour|avec) (?:moi|elle|lui|nous|vous|toi|l instant|le moment|ce|cette)|ce soir|aujourd"
    r"|cette fois|sans|avant|tant|ni|possible"
)
_COMPLEMENT = phrase(
    r"[^\w\s]|pour|sur|avec|sans|de|d|du|en|dans|devant|par|a (?:la|l|propos)|au|qui|que?|car|parce"
    r"|et|puis|mais|comme|bien|merci|svp|stp|s il|mdr|lol|contre|afin|histoire"
)
_INFINITIVE = phrase(r"(?:se? )?(?!baiser)\w+er")
_NOUN = phrase(rf"{NOUN}(?: (?:\w+ )?(?:a|au|pour|envers|contre|:)|$)")
_NOT_DONE = phrase(
    r"\?|ou|qui|que?|encore (?:une?|\w+ fois)|de plus|attention|gare|exemple|ex|pas de|jamais"
    r"|bravo|felicitations"
    r"|(?:rev|imagin|song|menac|(?<!sans )hesit|rappell?|jur|conseill|ordonn)(?:e|er|a|ait|ant)"
    r"|souvien[st]|promets?|(?:annule|retire|oubliez) :"
    r"|envie|veut|veux|\w{2,}rai(?:s|t|ent)?|faill\w+|manque|pense\w*|croi[st]|ecri\w+|tape[rz]?"
    r"|(?:di[st]|crie|lit) :|(?:recommenc|continu|essay|os|approch)ez|tu|vous|on"
)
_A_SUBJECT = phrase(r"l[ea]?|les|une?|des|[mts](?:on|a|es)|ce[st]?|cette|quelqu|chacun|tout")


def leads_up(lead: Span, found: Declaration, head: Span, context: Context) -> bool:
    """`furieuse, elle gifle X` is the author's deed; `le vent se lève et gifle X` is not."""
    if any(map(lead.find, (_NOT_DONE, _CONDITION, _UNREAL, _ANOTHER_TIME, LATER))):
        return False
    first = found.ornaments[0]
    is_noun = bool(found.span.find(_NOUN))
    if not (first.is_aimed or _stands_alone(first.figure, lead, is_noun, context)):
        return False
    is_quoted = lead.words[-1:] == [":"] and context.names_another(_first_words(lead))
    if not is_quoted and (head.group("first_person") or (is_noun and not head.group("does"))):
        return True
    clauses = [lead, *(lead.since(mark.end) for mark in lead.find_all(BREAK))]
    if any(context.names_another(_first_words(clause)) for clause in clauses):
        return False
    return bool(head.group("third_person")) or not any(c.opening(_A_SUBJECT) for c in clauses)


def is_withheld(found: Declaration, comment: Span) -> bool:
    """Put off, made to depend on something, or only a figure of speech."""
    figure = found.ornaments[-1].figure
    clause = comment.until(_CLAUSE_END)
    own = Span(comment.text, found.span.start, clause.end)
    sequel = comment.since(clause.end).past(_JOINS)
    marks = [_UNREAL, _ANOTHER_TIME, LATER]
    if figure not in (Figure.CROCHE_PIED, Figure.PAS_DE_DANSE):
        marks.append(_AT_THE_FINAL)
    if any(own.find(mark) or sequel.opening(mark) for mark in marks) or comment.find(_TAKEN_BACK):
        return True
    # A pas de danse is always made in case of something.
    if figure is Figure.PAS_DE_DANSE and comment.find(DEFENCE):
        return False
    if figure is Figure.EXCUSES and comment.find(_REAL_LIFE):
        return True
    return bool(comment.find(_CONDITION) or clause.find(_DOUBT) or sequel.opening(_DOUBT))


def comments_on(comment: Span, found: Declaration, head: Span) -> bool:
    """`pour sa robe` leaves a compliment declared; `résonne encore` only speaks of a gifle."""
    last = found.ornaments[-1]
    if last.figure is Figure.PAS_DE_DANSE:
        if comment.find(DEFENCE) and not _is_subject(head):
            return True
        if len(head.words) == len(last.figure.split()):
            return not comment.opening(_NO_DANCING)
        comment = comment.since(comment.start + 1) if _is_one_word(comment) else comment
    elif not last.is_aimed:
        return False
    return not (comment.words and _is_subject(head)) or bool(comment.opening(_COMPLEMENT))


def _is_subject(head: Span) -> bool:
    has_verb = any(map(head.group, ("does", "shows", "first_person", "third_person", "label")))
    return not has_verb and (is_determined(head) or bool(head.opening(_INFINITIVE)))


def _is_one_word(comment: Span) -> bool:
    """An epithet: `un pas de danse préventif, pour esquiver`."""
    return len(comment.until(_CLAUSE_END).words) == 1


def _stands_alone(figure: Figure, lead: Span, is_noun: bool, context: Context) -> bool:
    """With no name it goes to the partner, so nobody else must have been spoken of."""
    if figure in (Figure.ELOIGNER, Figure.BAISE_MAIN, Figure.PAS_DE_DANSE):
        return True
    is_phrase = is_noun and figure in (Figure.COMPLIMENT, Figure.MOQUERIE)
    return is_phrase and not context.names_another(lead)


def _first_words(clause: Span) -> Span:
    """Room for a name and its title, unless a preposition shows that it is no subject."""
    return clause.first(2).until(_COMPLEMENT)
