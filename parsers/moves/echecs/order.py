"""`e2-e4, Cg1-f3, mise 8`, `je ne bouge pas`"""

from collections.abc import Set
from dataclasses import dataclass

from parsers.moves.echecs.lexemes import lexemes
from parsers.moves.echecs.mises import mise_figures, vague_mise
from parsers.moves.echecs.moves import Wish, is_firm, offers_a_choice, read_wishes, wavers
from parsers.moves.echecs.others import is_anothers, with_others_marked
from parsers.moves.echecs.sketches import MARK, TAKES
from parsers.moves.echecs.words import GARBLED, LETTERS, PIECE, PLAYS, SQUARE
from parsers.moves.first_person import in_first_person, is_narrated
from parsers.moves.french.mood import is_supposed
from parsers.moves.french.narration import Context
from parsers.moves.french.numbers import NUMBER
from parsers.moves.french.phrases import JE, POLITENESS, WISH
from parsers.moves.french.rewriting import covered, rewritten
from parsers.moves.french.text import Span, Text, phrase, run_of

_MINE = r"(?:mon|ma|mes|le|la|les)"
_A_PIECE = rf"(?:{PIECE}(?: (?:en |de )?{SQUARE})?|(?:{LETTERS} )?{SQUARE})"
_FIGHT = r"(?:combat|lutte|duel|conflit|bataille|blackjack|affrontement|rencontre|bagarre|besoin)s?"
# Each gives way to a comma, since it would be taken for a move, a condition or a denial.
_REMARKS = phrase(
    rf"en cas (?:de|d) {_FIGHT}"
    rf"|(?:si|s il y a|au cas ou il y aurait) (?:une? )?(?:{_FIGHT}|necessaire)"
    r"|si (?:je dois|il faut|on doit) (?:me battre|se battre|combattre)|s il (?:le )?faut(?! \w)"
    r"|au cas ou(?! \w)|sauf(?! si)|hormis|a part|excepte|(?<=[a-h][1-8] )plus(?! tard)"
    r"|(?:(?:pour|afin (?:de|d)|qui|ce qui|histoire (?:de|d)) (?:\w+ )?"
    r"(?:proteg|defend|menac|couvr|control|vis|bloqu|liber|souten|soutien|evit|empech|prepar|ouvr"
    r"|degag|surveill|clou|pouvoir)[a-z]*"
    r"|menacant|protegeant|visant|(?<=[1-8] )(?:pour|qui) attaquer?)"
    r"(?: (?!et |puis |mise |je |j )\w+){0,8}"
    rf"|{_A_PIECE} (?:restent|reste|demeure|ne (?:bouge|bougent) pas)"
    rf"(?: (?:\w+ment )?(?:en|sur) {SQUARE})?"
    rf"|laisse {_MINE} {_A_PIECE}|echecs? au roi"
)
_NEEDLESS = phrase(
    r"(?:ne|n)(?= (?:(?!pas |rien )\w+ ){1,2}(?:que|qu) )"
    rf"|(?<=mise )de {NUMBER}(?= a {NUMBER})|(?<=[a-h][1-8] )! \?"
)
# At the head of a message, the next turn is the one that is open.
_COMING_TURN = phrase(r"pour (?:le|ce) (?:prochain manche|manche (?:suivant|prochain))")
_STAYS = phrase(
    rf"(?:{JE} |on )?(?:ne |n )?(?:(?:{WISH}) )?"
    r"(?:bouge|joue|deplace|avance|fais|touche a)(?:rai|r)?"
    r" (?:pas|point|plus|rien|aucune? \w+)"
    rf"(?! (?:{_MINE} {PIECE}|en {SQUARE}|{SQUARE}|{LETTERS}|(?:le )?roque_\w?|bien|aux?|de))"
    r"|ne (?:pas|rien) (?:bouger|jouer)|(?:rien|personne|aucune piece) ne bouge"
    r"|mes (?:pieces|troupes) (?:ne bougent pas|restent (?:en|sur) place)"
    r"|(?:aucun|pas de) (?:mouvement|deplacement|coup)s?|statu quo|rien pour moi"
    r"|^rien (?:pour )?ce manche"
    rf"|{JE} passe(?: (?:mon|ce) manche(?: ci)?)?(?! (?!pour|cette|merci)\w)"
    rf"|{JE} (?:reste|demeure) (?:immobile|(?:sur|en) place|sur mes positions|ou je suis)"
    rf"|{JE} (?:garde|tiens) (?:ma|mes) positions?|^(?:passe|rien)(?= [.!]$|$)"
)
_NARRATED = phrase(rf"{PLAYS}|{TAKES}|fait|met|mise|roque|passe")
_OF_THE_BOARD = run_of(rf"{PIECE}|l[ea]|reine|cheval|chevalier|roy|[a-h]|\d")
_DECLARES = phrase(rf"{JE} (?:\w+ )?(?:{PLAYS}|prends)(?: \w+){{0,2}}$|ordres?(?: \w+){{0,4}} :$")
_TRIMMINGS = phrase(
    rf"{POLITENESS}|{_MINE}|{JE}|et|puis|en|de|pour|moi|ce|manche|ci|va|dis|disons|sera|alors|bon"
    r"|allez|choisis|mets|prends|[^a-z\s]+"
)
# Each is weighed in its sentence, which is slow, and no order has so many.
_MOST_MARKS = 200
_EXCERPT = 60


@dataclass(frozen=True)
class OrderMove:
    wishes: tuple[Wish, ...] = ()
    stays: bool = False
    # The different figures given for it.
    mises: tuple[float, ...] = ()
    # The words of a mise that gives no one figure.
    vague_mise: str = ""
    set_aside: tuple[str, ...] = ()
    unclear: tuple[str, ...] = ()
    # Whether it is an order even in the topic, where players also talk of the board.
    is_unmistakable: bool = False

    @property
    def is_an_order(self) -> bool:
        """A mise alone is none."""
        return bool(self.wishes or self.stays or self.unclear)


def read_order(
    text: Text, context: Context, friends: Set[str], turn: int, *, mise_asked: bool = False
) -> OrderMove | None:
    """`friends` are the squares of the author's side. Once a mise is asked, a number will do."""
    text = in_first_person(text, context, _NARRATED, things=_OF_THE_BOARD)
    text = with_others_marked(lexemes(text, turn), context)
    text = rewritten(text, text.find_all(_NEEDLESS), "")
    text = rewritten(text, text.find_all(_REMARKS), ",")
    head = text.whole.until(MARK).until(_STAYS)
    text = rewritten(text, head.find_all(_COMING_TURN), ",")
    figures, bare = mise_figures(text)
    if mise_asked and not figures:
        figures = [
            amount
            for amount in bare[:_MOST_MARKS]
            if _holds_only(amount.span.sentence, [amount.span])
        ]
    stillness = list(text.find_all(_STAYS))
    marks = len(list(text.find_all(MARK))) + text.words.count(GARBLED)
    if marks + len(figures) + len(stillness) > _MOST_MARKS:
        return OrderMove(unclear=(f"{text.source[:_EXCERPT]}…",)) if marks else None
    wishes = read_wishes(text, friends)
    moves = [span for _, span in wishes.firm]
    stays = [span for span in stillness if not (is_supposed(span) or is_anothers(span))]
    mises = [amount for amount in figures if is_firm(amount.span)]
    unclear = wishes.unclear
    if moves and stays and wavers(moves[-1], stays[-1]):
        unclear.append(Span(text, moves[-1].start, stays[-1].end).written)
    if stillness and wishes.attempts and (stays or moves):
        first, second = sorted((stillness[-1], wishes.attempts[-1]), key=lambda span: span.start)
        if offers_a_choice(first, second):
            unclear.append(Span(text, first.start, second.end).written)
    if not (moves or stays or mises or unclear or wishes.set_aside):
        return None
    if (moves or stays) and not mises:
        wishes.set_aside += [amount.span.written for amount in figures]
    return OrderMove(
        wishes=tuple(wish for wish, _ in wishes.firm),
        stays=bool(stays) and not moves,
        mises=tuple(dict.fromkeys(amount.value for amount in mises)),
        vague_mise=vague_mise(text, figures),
        set_aside=tuple(wishes.set_aside),
        unclear=tuple(unclear),
        is_unmistakable=_is_unmistakable(text, moves, [*stays, *(a.span for a in mises)]),
    )


def _is_unmistakable(text: Text, moves: list[Span], others: list[Span]) -> bool:
    """`Je joue ma tour en a4` is, and so is a sentence that holds nothing but an order."""
    if any(move.before.find(_DECLARES) and not is_narrated(move.before) for move in moves):
        return True
    spans = [span for span in (*moves, *others) if not is_narrated(span.sentence)]
    return any(_holds_only(span.sentence, spans) for span in spans)


def _holds_only(words: Span, parts: list[Span]) -> bool:
    read = covered(parts)
    rest = (words.text.words[i] for i in range(words.start, words.end) if i not in read)
    return not _TRIMMINGS.sub("", " ".join(rest)).strip()
