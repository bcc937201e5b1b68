"""The one way from a message to its readings, in every game."""

from dataclasses import replace

from parsers.french.loosening import loosen
from parsers.french.message import Analysis, analyse
from parsers.french.model import Mood
from parsers.french.slots import Doubt, Form
from parsers.french.text import clean
from parsers.moves.announcing import read_style
from parsers.moves.leaving import is_only_talk, read_leaving
from parsers.moves.leftovers import leaves_a_part_out
from parsers.moves.reading import Context, Move, Post, Reading, Sure, Unsure, Vocabulary
from parsers.moves.talk import Again, Enquiry, Protest, Reply, is_repeated_in_an_aside, read_talk

# In words that the game does not know.
_LONGEST_ANSWER = 6


def post_of(written: str, vocabulary: Vocabulary, context: Context) -> Post:
    def form_of(source: str) -> Form:
        message = analyse(
            source,
            vocabulary.lexicon,
            context.dictionary,
            context.author,
            context.players,
            is_private=not context.is_public,
            alias=context.alias,
        )
        return _new_form(message, vocabulary, context)

    source, trim = clean(written), vocabulary.without_free_text
    form = form_of(trim(source, context) if trim else source)
    is_chatty = sum(len(clause.foreign) for clause in form.message.clauses) > _LONGEST_ANSWER
    return Post(written, source, replace(context, is_chatty=is_chatty), form_of, form)


def _new_form(message: Analysis, vocabulary: Vocabulary, context: Context) -> Form:
    return Form(message, vocabulary.slots, context.players, is_private=not context.is_public)


def read(written: str, vocabulary: Vocabulary, context: Context) -> list[Reading]:
    """In the order in which they are to be played."""
    post = post_of(written, vocabulary, context)
    talk = list(read_talk(post))
    if any(isinstance(one.move, Reply | Enquiry) and one.move.is_all for one in talk):
        return talk
    leaving = read_leaving(post) if context.is_playing else None
    if isinstance(leaving, Sure):
        return [leaving, *(one for one in talk if not isinstance(one.move, Again))]
    moves = [_doubted(one, post, vocabulary) for one in vocabulary.read(post)]
    moves = _with_his_last_word(moves, post, vocabulary)
    if Sure(Again()) in talk and is_repeated_in_an_aside(post) and not post.form.is_all_aside:
        moves = []
    style = read_style(post)
    if moves:
        # `Messire arbitre,` only opens an order; a vow in an rp is part of it.
        talk = [one for one in talk if one.move != Protest(addresses=True) or context.is_public]
        is_played = any(isinstance(one, Sure) for one in moves)
        leaving = None if is_played and is_only_talk(post) else leaving
    if not any(isinstance(one.move, Again | Reply) for one in talk):
        moves = _with_a_second_look(moves, post, vocabulary)
    return [*moves, *filter(None, (style, leaving)), *talk]


def _with_his_last_word(moves: list[Reading], post: Post, vocabulary: Vocabulary) -> list[Reading]:
    """If a second thought went unheeded, the question is about the move without the first."""
    doubted = [one for one in moves if isinstance(one, Unsure) and one.why is not Doubt.VOICE]
    stale = (post.form.outdated() or post.form.taken_before_a_second_thought) if doubted else []
    if not stale:
        return moves
    form = _new_form(post.form.message, vocabulary, post.context)
    form.set_aside(stale)
    later = {type(one.move): one.move for one in vocabulary.read(replace(post, form=form))}

    def revised(one: Reading) -> Reading:
        move = later.get(type(one.move))
        is_as_whole = move and not move.missing and move.given.keys() >= one.move.given.keys()
        return replace(one, move=move) if move and is_as_whole and one in doubted else one

    return list(map(revised, moves))


def _with_a_second_look(moves: list[Reading], post: Post, vocabulary: Vocabulary) -> list[Reading]:
    """Whatever more a loose reading finds, be it a move or a part of one, is asked about."""
    message, context = post.form.message, post.context
    # A whole move that stands out of character is the move, whatever is around it.
    is_set_out = moves and post.form.is_all_aside and not any(one.move.missing for one in moves)
    has_keywords = any(clause.keywords for clause in message.clauses)
    if is_set_out or not has_keywords or any(one.move.is_a_text for one in moves):
        return moves
    # By PM, a story beside a whole order has no more say than before.
    loosen(message, keeps_places=not context.is_public)
    form = _new_form(message, vocabulary, context)
    kinds, moves = [type(one.move) for one in moves], list(moves)
    for loose in vocabulary.read(replace(post, form=form)):
        wider = loose.move
        if type(wider) not in kinds:
            moves += [Unsure(wider, Doubt.STORY)] * _is_worth_a_question(wider, context)
        elif kinds.count(type(wider)) == 1:
            place = [type(one.move) for one in moves].index(type(wider))
            moves[place : place + 1] = _widened(moves[place], loose)
    return moves


def _widened(strict: Reading, loose: Reading) -> list[Reading]:
    move, wider = strict.move, Unsure(loose.move, Doubt.LEFTOVER, strict.move)
    if loose.move.missing or not loose.move.adds_to(move):
        return [strict]
    if move.missing or isinstance(strict, Unsure):
        return [wider]
    if isinstance(loose, Unsure):
        return [strict]
    # One that lasts can be added to later, and so need not wait for the answer.
    return [strict, replace(wider, narrower=None)] if move.is_lasting else [wider]


def _is_worth_a_question(move: Move, context: Context) -> bool:
    """In the topic, one word is not, nor is half a sign-up, nor a blow that is told of."""
    is_one_word = move.given.keys() <= {"declared", "passes"}
    is_idle = is_one_word or move.is_secret or (move.is_lasting and bool(move.missing))
    return not (move.is_a_text or (context.is_public and is_idle))


def _doubted(one: Reading, post: Post, vocabulary: Vocabulary) -> Reading:
    form = post.form
    if isinstance(one, Sure) and not one.move.is_a_text:
        has_a_loose_end = one.move.is_secret and (
            form.has_a_loose_end(vocabulary.lexicon.is_keyword)
            or form.has_an_unread_figure()
            or (not post.context.is_public and leaves_a_part_out(one.move, post, vocabulary))
        )
        if has_a_loose_end or form.outdated() or form.ends_on_a_no():
            return Unsure(one.move, Doubt.LEFTOVER)
    # Half a move, in a post that asks about the game, is as likely part of the question.
    asks = any(c.mood is Mood.ASKED and c.keywords for c in post.form.message.clauses)
    is_half = isinstance(one, Sure) and one.move.missing and not post.context.draft
    return Unsure(one.move, Doubt.MOOD) if asks and is_half and post.context.is_public else one
