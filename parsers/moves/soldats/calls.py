"""`Présent`, `Godefroy commence`, `je remplace Zoé`: the moves that are not made on the board."""

import re
from itertools import islice

from parsers.moves.french.keywords import Vocabulary
from parsers.moves.french.mood import CLAUSE_BREAK, LATER, clause_before, meant
from parsers.moves.french.names import Named, Names
from parsers.moves.french.narration import Context
from parsers.moves.french.rewriting import without
from parsers.moves.french.text import Span, Text, phrase
from parsers.moves.naming import name_at, player_at
from parsers.moves.soldats.cells import PADDING
from parsers.moves.votes import Ballot, read_ballot

_MOST_READ = 20
_LONGEST_NAME = 8
_VOCABULARY = Vocabulary(
    "present presente",
    "commence commencer commencera",
    "remplace remplacer",
    others="commences commencez remplaces remplacez presents pressent",
)
_ENDS = phrase(rf"{CLAUSE_BREAK.pattern}|{PADDING}|cette fois|en premier|a l appel|messire")
_PRESENT = phrase(
    r"(?:je suis|je reponds) (?:bien |toujours )?(?:la|ici|presente?|prete?)|me (?:voici|voila)"
    r"|(?P<bare>presente?)"
)
_STARTS = (
    r"(?:(?:va |vais |peut |peux )?(?:commenc|debut)(?:e|es|er|era|erai)(?: (?:le tour|la partie))?"
    r"|(?:joue|jouer|jouera) (?:en premier|le premier|la premiere|d abord)|ouvre le bal)"
)
_I_START = phrase(
    rf"(?:je|j|moi qui|moi de|je (?:veux|prefere|choisis de|decide de)) {_STARTS}"
    r"|je me (?:choisis|designe)|je prends la main|^moi(?: meme| d abord)?(?=(?: [.!])*$)"
)
_HE_STARTS = phrase(
    rf"(?:(?:, )?(?:c est |ce sera )?(?:a )?(?:lui|elle|toi|vous|tu) )?(?:qui |de )?{_STARTS}"
)
_CHOOSES = phrase(
    r"je (?:choisis|designe)|honneur a|je (?:laisse|donne) la main a|je laisse commencer"
)
_HANDS_OVER = phrase(r"a (?:toi|vous)(?: l honneur| de jouer| la main)?|^ce sera|^va pour|^vas y")
_MYSELF = re.compile(r"\b(vote pour) moi(?:[- ]m[eê]me)?\b", re.IGNORECASE)
_REPLACES = phrase(
    r"je (?:(?:veux|vais|voudrais|souhaite|peux)(?: bien)? )?(?:remplacer?"
    r"|(?:re)?prend(?:s|re) (?:la place|le siege|les soldats|l armee|la releve) (?:de|d|du))"
)


def read_presence(written: Text, context: Context) -> bool:
    for span in islice(meant(written.mended(_VOCABULARY), _PRESENT), _MOST_READ):
        lead = clause_before(span).words if span.group("bare") else []
        if _ends(span) and all(
            context.is_authors_word(w) or re.fullmatch(PADDING, w) for w in lead
        ):
            return True
    return False


def read_starters(written: Text, context: Context) -> list[Named]:
    """All who are said to start, the author under his own name."""
    text, players = written.mended(_VOCABULARY), context.players
    found = [
        players.named(context.author)
        for span in islice(meant(text, _I_START), _MOST_READ)
        if _ends(span)
    ]
    for verb in islice(meant(text, _HE_STARTS), _MOST_READ):
        found += _subjects(verb, players) if _ends(verb) else []
    for verb in islice(meant(text, _CHOOSES), _MOST_READ):
        if mention := player_at(verb.after, players):
            found.append(mention.named)
    return list({named.keys: named for named in found}.values())


def read_lone_name(text: Text, players: Names) -> Named | None:
    """`Godefroy !` or `À toi, Godefroy`, from the one who is asked for a name."""
    if len(text.words) > _LONGEST_NAME or "?" in text.words:
        return None
    name = without(text, text.find_all(_HANDS_OVER))
    written = " ".join(name.words) if len(name.words) < len(text.words) else text.source
    named = players.named(written, beginnings=False)
    return named if named.keys else None


def read_vote(text: Text, context: Context) -> Ballot | None:
    """Here one may vote for oneself."""
    named = _MYSELF.sub(lambda found: f"{found[1]} {context.author}", text.source)
    return read_ballot(text if named == text.source else Text.of(named), context)


def read_replacement(written: Text, context: Context) -> Named | None:
    for verb in islice(meant(written.mended(_VOCABULARY), _REPLACES), _MOST_READ):
        mention = name_at(verb.after, context.players)
        if mention and not verb.sentence.find(LATER):
            return mention.named
    return None


def _ends(span: Span) -> bool:
    return not span.after.words or bool(span.after.opening(_ENDS))


def _subjects(verb: Span, players: Names) -> list[Named]:
    """The name that ends where the verb begins, and the other one in `X ou Y commence`."""
    lead = verb.before
    for start in range(max(lead.start, lead.end - _LONGEST_NAME), lead.end):
        name = lead.since(start)
        named = players.named(name.written) if name.words[0].isalnum() else None
        if named and named.keys and name.words[-1] not in ("je", "j", "moi"):
            either = name.before.words[-1:] == ["ou"]
            return [named, Named("", ())] if either else [named]
    return []
