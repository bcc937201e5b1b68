"""What the turns of a dialogue show of who speaks, where no line says so.

A post is its hero's. His servants call him by a title; he calls them `tu`, or by their names; and
he has the last word.
"""

from collections.abc import Iterator
from itertools import takewhile

from parsers.french import grammar as g
from parsers.french.model import NAME, Clause, Subject
from parsers.french.places import OTHERS, Line

_THOU = frozenset("tu toi te t".split())
_HIS_TITLES = g.TITLES | g.MY
# In lines: one of story may stand between a speech and its answer.
_FARTHEST_ANSWER = 2


def last_word(lines: list[Line]) -> Line | None:
    for line in reversed(lines):
        if line.speeches:
            return line
        if any(clause.subject is Subject.AUTHOR or clause.is_incise for clause in line.told):
            return None  # he reacts to it
    return None


def is_a_monologue(lines: list[Line]) -> bool:
    """Nobody else acts in it, nor cites, and one line alone is marked as speech."""
    marked = [line for line in lines if any(s.is_dashed or s.is_quoted for s in line.speeches)]
    outside = [c for line in lines for s in line.main if not s.is_dashed for c in s.clauses]
    acting = (clause.subject for clause in outside if clause.verb and not clause.is_subordinate)
    cites = any(clause.holds(g.CITING) or clause.is_incise for clause in outside)
    return len(marked) == 1 and not cites and OTHERS.isdisjoint(acting)


def is_to_a_master(line: Line) -> bool:
    """`Et le bouclier, messire ?`"""
    return any(all(word.text in _HIS_TITLES for word in c.words) for c in _spoken(line))


def is_to_a_servant(line: Line) -> bool:
    """`Tais-toi, Colin.`"""
    spoken = _spoken(line)
    is_familiar = any(clause.holds(_THOU) or _is_a_strangers_name(clause) for clause in spoken)
    return is_familiar and not is_to_a_master(line)


def rebuked_in(lines: list[Line]) -> Iterator[Line]:
    """The speeches that are answered as a servant's would be, and a bare line between two."""
    for number, line in enumerate(lines):
        if not any(clause.terms for clause in line.clauses):
            continue
        if not line.speeches:
            around = (*lines[max(number - 1, 0) : number], *lines[number + 1 : number + 2])
            is_amid_them = sum(bool(one.speeches and not one.told) for one in around) == 2
            yield from [line] * (is_amid_them and not line.told)
            continue
        later = lines[number + 1 : number + 1 + _FARTHEST_ANSWER]
        later = list(takewhile(lambda one: not one.sentences[-1].ends_with(":"), later))
        answers = (one for one in later if one.speeches)
        answer = next(answers, None) if not is_to_a_servant(line) else None
        if answer and is_to_a_servant(answer) and not any(c.is_incise for c in answer.clauses):
            yield line


def _spoken(line: Line) -> list[Clause]:
    return [clause for sentence in line.speeches for clause in sentence.clauses if clause.words]


def _is_a_strangers_name(clause: Clause) -> bool:
    name = clause.words[0].term
    if name is None or NAME not in name.senses or name.words != clause.words:
        return False
    return not (name.is_author or name.senses[NAME].keys) and len(name.senses) == 1
