"""`marche en K10, tire sur Mahaut`, `charge le mercenaire, posture : attaque`, `en C4`"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from parsers.moves.battle_royal import talk, wordings
from parsers.moves.battle_royal.cells import CELL, with_cells
from parsers.moves.battle_royal.gains import Gains, read_gains
from parsers.moves.battle_royal.targets import Targets, with_numbers
from parsers.moves.battle_royal.unread import unread_deeds
from parsers.moves.battle_royal.wordings import Verb
from parsers.moves.battle_royal.words import MERCENAIRE, Posture
from parsers.moves.first_person import in_first_person, is_narrated
from parsers.moves.french.mood import (
    CLAUSE_BREAK,
    clause_before,
    is_asked,
    is_commented,
    is_meant,
    is_negated,
    is_supposed,
    is_wondered,
)
from parsers.moves.french.names import Named
from parsers.moves.french.narration import Context
from parsers.moves.french.phrases import FIRST_PERSON
from parsers.moves.french.rewriting import blanked, rewritten
from parsers.moves.french.text import Span, Text
from parsers.moves.naming import Mention, name_at

_LONGEST_PUBLIC_ORDER = 14
# Each verb is weighed in its sentence, which is slow, and no order has so many.
_MOST_VERBS = 60


class Doubt(StrEnum):
    CONDITION = "condition"
    CHOICE = "choice"
    STRAY_CELL = "stray_cell"
    POSTURE = "posture"
    LENGTH = "length"
    UNREAD = "unread"


@dataclass(frozen=True)
class Act:
    """A verb with what it bears on, either of which may be missing."""

    verb: Verb
    cell: str | None = None
    target: Named | None = None
    # Where he says that the target is.
    target_cell: str | None = None

    @property
    def is_aimed(self) -> bool:
        return bool(self.cell or (self.target and self.target.keys))


@dataclass
class OrderMove:
    acts: list[Act] = field(default_factory=list)
    postures: list[Posture] = field(default_factory=list)
    gains: Gains = field(default_factory=Gains)
    leaves_body: bool = False
    doubt: Doubt | None = None
    # The words of a deed that could not be read, beside others that could.
    unread: str | None = None
    # Words beside the order that might be part of it, and were taken for talk.
    set_aside: list[str] = field(default_factory=list)
    # Whether it is an order even in the topic, where players also tell their story.
    is_unmistakable: bool = False

    def __bool__(self) -> bool:
        return bool(self.acts or self.postures or self.gains or self.leaves_body or self.doubt)


def read_order(
    text: Text, context: Context, mercenaire: str, signs: Mapping[str, int]
) -> OrderMove | None:
    """Whatever the text holds of an order, complete or not. `mercenaire` is that one's name."""
    text = with_numbers(with_cells(text.mended(wordings.VOCABULARY)))
    if len([*text.find_all(wordings.ANY_VERB), *text.find_all(CELL)]) > _MOST_VERBS:
        return OrderMove(doubt=Doubt.LENGTH)
    text = _plainly_put(text, context)
    move = _Reader(text, context, Targets(context.players, mercenaire, signs)).read()
    return move or None


def _without_echoes(acts: list[Act]) -> list[Act]:
    """`Je charge ! Je charge Colin.` is one deed."""
    aimed = {act.verb for act in acts if act.is_aimed}
    echoes = {Act(verb, target=target) for verb in aimed for target in (None, Named("", ()))}
    echoes -= {Act(Verb.MARK), Act(Verb.SEND)}  # `cible : aucune`
    return [act for act in dict.fromkeys(acts) if act not in echoes]


def _plainly_put(text: Text, context: Context) -> Text:
    """With a story or a polite request turned into an order."""
    text = in_first_person(text, context, wordings.NARRATED)
    text = rewritten(text, text.find_all(wordings.A_STEP), "avance")
    if favour := text.find(wordings.FAVOUR):
        text = blanked(text, [favour, *favour.after.find_all(wordings.QUESTION_MARK)])
    return text


class _Reader:
    """Takes one kind of phrase after another out of the text."""

    def __init__(self, text: Text, context: Context, targets: Targets) -> None:
        self._whole = self._text = text
        self._context = context
        self._players = context.players
        self._targets = targets
        self._move = OrderMove()
        self._moves_himself = False

    def read(self) -> OrderMove:
        move = self._move
        self._text = blanked(self._text, self._text.find_all(wordings.GOES_WITHOUT_SAYING))
        self._read_postures(wordings.LABELLED_POSTURE)
        move.gains, self._text = read_gains(self._text)
        has_label = bool(self._whole.find(wordings.LABEL))
        move.leaves_body = bool(self._take(wordings.LEAVES_BODY))
        for stays in self._take(wordings.STAYS):
            if stays.words[0] == "ne" and self._context.names_another(clause_before(stays).first()):
                continue
            cell = stays.find(CELL)
            move.acts.append(Act(Verb.STAY, cell.folded.upper() if cell else None))
        self._read_verbs()
        self._read_postures(wordings.LOOSE_POSTURE)
        if any(map(is_meant, self._text.find_all(wordings.POSTURE_LABEL))) and not move.postures:
            move.doubt = Doubt.POSTURE
        self._read_cells()
        move.acts = _without_echoes(move.acts)
        move.is_unmistakable = (has_label and not move.doubt) or self._is_plain()
        if move and not move.doubt:
            self._check_nothing_left()
        return move

    def _check_nothing_left(self) -> None:
        move = self._move
        verbs = {act.verb for act in move.acts}
        foes = {act.target.key for act in move.acts if act.target and act.verb is not Verb.SEND}
        deeds = unread_deeds(self._text, verbs, foes, self._targets, self._context, self._whole)
        move.unread = next((deed.words.written for deed in deeds if deed.is_plain), None)
        for deed in deeds:
            self._set_aside(deed.words)
        if move.unread:
            move.doubt = Doubt.UNREAD
        # `Si j'ai le mercenaire, je charge Colin` does not say who is to charge.
        elif Verb.SEND not in verbs and self._whole.find(wordings.IF_HE_DRAWS_IT):
            move.doubt = Doubt.CONDITION

    def _set_aside(self, words: Span) -> None:
        clause = Span(self._text, words.start, words.after.until(CLAUSE_BREAK).end)
        self._move.set_aside.append(clause.written)

    def _is_plain(self) -> bool:
        move, text = self._move, self._whole
        if self._moves_himself:
            return True
        aimed = any(act.is_aimed or act.verb is Verb.STAY for act in move.acts)
        lead = text.whole.past(wordings.PREAMBLE)
        opens = lead.opening(wordings.ANY_VERB) or lead.opening(wordings.OPENS_AN_ORDER)
        is_short = len(text.words) <= _LONGEST_PUBLIC_ORDER and not is_narrated(text.whole)
        return bool(is_short and opens and (aimed or move.leaves_body or move.postures))

    def _take(self, pattern: re.Pattern[str]) -> list[Span]:
        found = list(self._text.find_all(pattern))
        meant = [span for span in found if self._is_stated(span)]
        self._text = blanked(self._text, found)
        return meant

    def _is_stated(self, span: Span) -> bool:
        """An order that hangs on something is not dropped in silence."""
        if is_negated(span) or is_asked(span) or span.before.find(wordings.NOT_NOW):
            return False
        if talk.is_bidden(span, self._whole, self._context):
            self._set_aside(span)
            return False
        if not is_supposed(span):
            return not self._is_put_off(span)
        if span.sentence.find(wordings.CONDITION) and not is_wondered(span):
            self._move.doubt = Doubt.CONDITION
        return False

    def _is_put_off(self, deed: Span) -> bool:
        has_acted = any(act.verb is not Verb.STAY for act in self._move.acts)
        if put_off := talk.is_for_later(deed, self._whole, has_acted=has_acted):
            self._set_aside(deed)
        return put_off

    def _read_postures(self, pattern: re.Pattern[str]) -> None:
        for span in self._take(pattern):
            posture = next(p for p, words in wordings.POSTURES.items() if span.find(words))
            self._move.postures += [] if posture in self._move.postures else [posture]
            self._check_no_choice(span.after)

    def _read_verbs(self) -> None:
        text, read, done = self._text, list[Span](), 0
        onward, idioms = text.whole, list[tuple[Act, Span]]()
        while span := onward.find(wordings.ANY_VERB):
            onward = onward.since(span.end)
            verb = next(verb for verb in Verb if span.match and span.match[verb.name])
            if not (found := self._act(verb, span)):
                continue
            is_anothers = self._is_anothers(verb, span, done)
            is_monsters = verb is not Verb.SEND and self._is_mercenaires(span, done)
            act, done = found
            onward = onward.since(done)
            is_monsters |= bool(onward.opening(wordings.BY_THE_MERCENAIRE))
            if is_monsters:
                hunts = act.verb in (Verb.CHARGE, Verb.ATTACK, Verb.MARK)
                is_told = span.before.words[-1:] in (["me"], ["m"])
                is_anothers = is_told or not (hunts and act.target and act.target.written)
                act = Act(Verb.SEND, target=act.target)
            read.append(Span(text, span.start, done))
            if is_anothers or not self._is_stated(span):
                continue
            if talk.is_only_weighed(span) or (not act.is_aimed and talk.handles_gear(span)):
                self._set_aside(read[-1])
            elif self._is_put_off(read[-1]):
                continue
            elif not act.is_aimed and talk.has_another_sense(span):
                idioms.append((act, span))
            else:
                self._add(act, read[-1])
        # With no other deed, `je charge le gros` is an order after all, and lacks its target.
        if self._move.acts:
            for _, span in idioms:
                self._set_aside(span)
        else:
            self._move.acts += [act for act, _ in idioms]
        self._text = blanked(text, read)

    def _add(self, act: Act, words: Span) -> None:
        self._move.acts.append(act)
        lead = clause_before(words)
        is_own = not lead.words or not FIRST_PERSON.isdisjoint(lead.words)
        self._moves_himself |= is_own and act.cell is not None and not is_narrated(words.before)
        self._check_no_choice(words.after)
        if act.target and words.following.opening(wordings.WITH_THE_MERCENAIRE):
            self._move.doubt = Doubt.CHOICE

    def _is_anothers(self, verb: Verb, span: Span, read_to: int) -> bool:
        """`Colin me charge`; `il attaque Aude`, unless that is said of the mercenaire."""
        if verb is Verb.SEND:
            return not Span(span.text, 0, span.end).find(wordings.MERCENAIRE)
        lead = clause_before(span)
        lead = lead.since(max(lead.start, read_to))
        is_told = self._context.names_another(lead.first()) or talk.is_suffered(verb, span)
        if talk.is_anothers_noun(verb, span) and self._targets.at(span.after):
            return True
        return (is_told and FIRST_PERSON.isdisjoint(lead.words)) or is_commented(span)

    def _is_mercenaires(self, span: Span, read_to: int) -> bool:
        """`l'Ogre se rue sur Aude`"""
        lead = clause_before(span)
        lead = lead.since(max(lead.start, read_to)).past(wordings.MAY_IT)
        subject = self._targets.by_name(lead)
        if subject is None or subject.named.key != MERCENAIRE:
            return False
        return not lead.find(wordings.HIS_OWN)

    def _act(self, verb: Verb, span: Span) -> tuple[Act, int] | None:
        """The act and where its words end. None if the word is used in another sense."""
        is_keyword = bool(span.find(wordings.KEYWORD)) and not wordings.is_a_noun(span)
        rest = span.after
        if rest.words == [":"] or (is_keyword and not rest.words):
            rest = rest.sequel
        if verb in wordings.TO_A_CELL:
            if foe := self._rushed_at(span, rest):
                return self._aimed_at(Verb.CHARGE, foe)
            if rest.opening(wordings.IN_ORDER_TO_CHARGE):
                return None
            cells = rest.until(wordings.ANOTHER_CLAUSE).find_all(CELL)
            if cell := next((cell for cell in cells if not talk.is_no_goal(cell)), None):
                cell = cell if cell.before.words[-1:] != ["de"] else cell.after.find(CELL) or cell
                return Act(verb, cell.folded.upper()), cell.end
            walk = rest.opening(wordings.THEN) if verb is Verb.DISENGAGE else None
            if walk and not walk.find(wordings.RUNS):
                return Act(verb, walk.words[-1].upper()), walk.end
            return (Act(verb), span.end) if is_keyword and not self._is_restated(verb) else None
        if verb in (Verb.MARK, Verb.SEND) and (nobody := rest.opening(wordings.NOBODY)):
            return Act(verb, target=None), nobody.end
        mention = self._targets.at(rest)
        if mention is None and is_keyword and not talk.handles_gear(span):
            mention = self._targets.at(rest.past(wordings.SOMEHOW_UPON))
        if mention is None and is_keyword and rest.until(CLAUSE_BREAK).words in ([], ["dessus"]):
            recalled = self._targets.recalled(span)
            mention = Mention(recalled, rest) if recalled else None
        if mention is None:
            stranger = name_at(rest.past(wordings.TO_A_NAME), self._players)
            if not stranger and self._is_restated(verb):
                return None
            if not (is_keyword or (stranger and stranger.named.written[:1].isupper())):
                return None
            return Act(verb, target=stranger.named if stranger else Named("", ())), span.end
        return self._aimed_at(verb, mention)

    def _rushed_at(self, verb: Span, rest: Span) -> Mention | None:
        """`je fonce droit sur Colin`, `je vais au contact de Colin`"""
        upon = rest.opening(wordings.UPON) if verb.find(wordings.RUSHES) else None
        link = upon or rest.opening(wordings.INTO_CONTACT)
        return self._targets.at(rest.since(link.end)) if link else None

    @staticmethod
    def _aimed_at(verb: Verb, mention: Mention) -> tuple[Act, int]:
        onward = mention.rest.opening(wordings.THEN) if verb is Verb.LOOT else None
        if onward:
            return Act(verb, onward.words[-1].upper(), mention.named), onward.end
        where = mention.rest.opening(wordings.WHERE_IT_STANDS)
        if where and verb is not Verb.SEND:
            return Act(verb, None, mention.named, where.words[-1].upper()), where.end
        return Act(verb, target=mention.named), mention.rest.start

    def _is_restated(self, verb: Verb) -> bool:
        return any(act.verb is verb for act in self._move.acts)

    def _check_no_choice(self, rest: Span) -> None:
        joint = rest.opening(wordings.OR_AND)
        if joint and (joint.words[-1] == "ou" or self._is_second_name(rest.since(joint.end))):
            self._move.doubt = Doubt.CHOICE

    def _is_second_name(self, rest: Span) -> bool:
        found = None if rest.opening(wordings.ANY_VERB) else self._targets.at(rest)
        return found is not None and not any(word.isalpha() for word in found.rest.words[:1])

    def _read_cells(self) -> None:
        """A cell with no verb is a starting cell, if nothing else moves."""
        found = self._take(CELL)
        goals = [span for span in found if not talk.is_a_landmark(span)]
        has_a_goal = goals or any(act.cell for act in self._move.acts)
        cells = [
            Act(Verb.PLACE, span.folded.upper())
            for span in (goals if has_a_goal else found)
            if not talk.only_locates(span, self._context, has_acted=bool(self._move.acts))
        ]
        if cells and self._move.acts:
            self._move.doubt = self._move.doubt or Doubt.STRAY_CELL
        else:
            self._move.acts += cells
