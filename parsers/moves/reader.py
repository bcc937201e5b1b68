"""The one way from a message to its readings, in every game."""

from dataclasses import replace

from parsers.french.message import analyse
from parsers.french.model import Mood
from parsers.french.slots import Doubt, Form
from parsers.french.text import clean
from parsers.moves.leaving import is_only_talk, read_leaving
from parsers.moves.reading import Context, Post, Reading, Sure, Unsure, Vocabulary
from parsers.moves.sign_up import read_style
from parsers.moves.talk import Again, Enquiry, Protest, Reply, read_talk

# In words that the game does not know.
_LONGEST_ANSWER = 6


def post_of(written: str, vocabulary: Vocabulary, context: Context) -> Post:
    def form_of(source: str) -> Form:
        is_private = not context.is_public
        message = analyse(
            source,
            vocabulary.lexicon,
            context.dictionary,
            context.author,
            context.players,
            is_private=is_private,
            alias=context.alias,
        )
        return Form(message, vocabulary.slots, context.players, is_private=is_private)

    source, trim = clean(written), vocabulary.without_free_text
    form = form_of(trim(source, context) if trim else source)
    is_chatty = sum(word.is_foreign for word in form.message.words) > _LONGEST_ANSWER
    return Post(written, source, replace(context, is_chatty=is_chatty), form_of, form)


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
    if moves:
        # `Messire arbitre,` only opens an order; a vow in an rp is part of it.
        talk = [one for one in talk if one.move != Protest(addresses=True) or context.is_public]
        is_played = any(isinstance(one, Sure) for one in moves)
        leaving = None if is_played and is_only_talk(post) else leaving
    return [*moves, *filter(None, (read_style(post), leaving)), *talk]


def _doubted(one: Reading, post: Post, vocabulary: Vocabulary) -> Reading:
    form = post.form
    if isinstance(one, Sure) and not one.move.is_a_text:
        has_a_loose_end = one.move.is_secret and form.has_a_loose_end(vocabulary.lexicon.is_keyword)
        if has_a_loose_end or form.has_an_unheeded_thought():
            return Unsure(one.move, Doubt.LEFTOVER)
    # Half a move, in a post that asks about the game, is as likely part of the question.
    asks = any(c.mood is Mood.ASKED and c.keywords for c in post.form.message.clauses)
    is_half = isinstance(one, Sure) and one.move.missing and not post.context.draft
    return Unsure(one.move, Doubt.MOOD) if asks and is_half and post.context.is_public else one
