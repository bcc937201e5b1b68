"""`verify`: each roll against its seed, and each seed against what was published."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise

from sqlalchemy import select

from parsers.errors import Explained, Wording, _
from parsers.pages.model import WORD_JOINER
from service.language import localised, show
from service.rules.catalog import stored_type
from service.rules.core.dice import Roll, fingerprint, value_of
from service.store.tables import Fate, GameRow, LetterRow, RollRow
from service.worker.admin.actions import PATIENCE, find_game
from service.worker.documents import record_of
from service.worker.herald import Herald
from service.worker.read.recovery import marks_of
from service.worker.send import outbox
from service.worker.tick import reaching
from service.writing.terminal import plain

# As `topic#rolls` writes them.
_ROLLS = re.compile(r"^dés? n°\s(\d+)(?:\sà\s\d+)?\s*:\s((?:\d+ sur \d+(?:, )?)+)", re.MULTILINE)
# A roll's result, and the number of its first die.
_RESULT = re.compile(r"→\s([^\n→]*)\ndés? n°\s(\d+)")


def verify(herald: Herald, ref: str) -> None:
    with herald.db.reading() as tx:
        game = find_game(tx, herald, ref)
        tables = tx.scalars(select(GameRow).filter_by(table_of=game.id).order_by(GameRow.id)).all()
    if not game.watch:
        _verify(herald, game.id)
    faults = []
    for table in tables:
        show(f"{table.ref}  {table.title}")
        try:
            _verify(herald, table.id)
        except Explained as fault:
            show(localised(fault))
            faults.append(table.ref)
    if faults:
        raise _tampered(ref, _("see {tables} above", tables=", ".join(faults)))
    if game.watch and not tables:
        show(localised(_("All rolls follow from the seed ({count}).", count=0)))


def _verify(herald: Herald, number: int) -> None:
    with herald.db.reading() as tx:
        game = tx.get_one(GameRow, number)
        ref, record = game.ref, record_of(game)
        stored = select(RollRow).filter_by(game_id=game.id).order_by(RollRow.number)
        rolls = [Roll(number=r.number, faces=r.faces, value=r.value) for r in tx.scalars(stored)]
        posts = select(LetterRow.text).filter_by(game_id=game.id, member=None)
        posts = posts.where(LetterRow.fate.in_((Fate.SENT, Fate.LOST)))
        published = "\n".join(tx.scalars(posts))
        is_told = (
            tx.scalar(select(GameRow.id).filter_by(id=number).where(outbox.has_unposted_result()))
            is None
        )
        topic = outbox.topic_of(tx, game, backstage=False).number
    if game.is_table and topic and rolls:
        if not is_told:
            raise Explained(_("{ref} has a post still to go out; try again in a minute.", ref=ref))
        sent = _results_in(plain(published).replace(WORD_JOINER, ""))
        published = _as_it_now_reads(herald, game, topic)
        if any(sent.get(roll, result) != result for roll, result in _results_in(published).items()):
            raise _tampered(ref, _("a result is not as it was posted"))
        rolls = sorted(set(_rolls_in(published)), key=lambda roll: roll.number)
    # Rolls that were annulled after a restore leave a gap before the next seed.
    starts = {seed.first_roll for seed in record.seeds[1:]}
    numbers = [0, *(roll.number for roll in rolls), record.rolled + 1]
    if any(after != before + 1 and after not in starts for before, after in pairwise(numbers)):
        raise _tampered(ref, _("rolls are missing"))
    if not rolls and not stored_type(record.game).uses_dice:
        show(localised(_("This game uses no dice.")))
        return
    lines = []
    for seed, following in zip(record.seeds, [*record.seeds[1:], None], strict=True):
        end = following.first_roll if following else record.rolled + 1
        own = [roll for roll in rolls if seed.first_roll <= roll.number < end]
        if own and fingerprint(seed.value) not in published:
            raise _tampered(ref, _("no post holds the seed's hash"))
        lines.append(localised(_("Hash  {fingerprint}", fingerprint=fingerprint(seed.value))))
        is_out = following is not None or game.finished_at is not None
        if game.is_table and own and is_out and seed.value not in published:
            raise _tampered(ref, _("no post holds the seed"))
        shown = seed.value if is_out else localised(_("(secret)"))
        lines.append(localised(_("Seed  {shown}", shown=shown)))
        for roll in own:
            if roll.value != value_of(seed.value, roll.number, roll.faces):
                raise _tampered(ref, _("roll {number} is wrong", number=roll.number))
            if is_out:  # some rolls are secret until then
                lines.append(f"  n° {roll.number}  d{roll.faces}  {roll.value}")
    verdict = localised(_("All rolls follow from the seed ({count}).", count=len(rolls)))
    show("\n".join([*lines, verdict]))


def _tampered(ref: str, wording: Wording) -> Explained:
    return Explained(
        _(
            "{ref} does not check out: {wording}; compare with its topic before trusting its "
            "results.",
            ref=ref,
            wording=wording,
        )
    )


def _as_it_now_reads(herald: Herald, game: GameRow, topic: int) -> str:
    """Nothing of a dice table is secret but its last seed, so its topic is what is checked."""
    with herald.holding(game.forum, PATIENCE) as context, reaching(context):
        posts = context.forum.read_tail(topic, game.opened_at - timedelta(minutes=1)).posts
        own = (post for post in posts if post.author_id == context.forum.me().id)
        return "\n".join(p.text for p in own if any(m.game == game.ref for m in marks_of(p)))


def _results_in(text: str) -> dict[str, list[str]]:
    return {roll: re.findall(r"\w+|−", result) for result, roll in _RESULT.findall(text)}


def _rolls_in(text: str) -> Iterator[Roll]:
    for first, listed in _ROLLS.findall(text):
        for number, (value, faces) in enumerate(re.findall(r"(\d+) sur (\d+)", listed), int(first)):
            yield Roll(number=number, faces=int(faces), value=int(value))
