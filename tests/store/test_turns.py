"""Who waits for whom: transactions, and the accounts' locks."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from service.store.backend import DatabaseUnusable, LockLost
from service.store.database import Database
from service.store.tables import ForumRow
from tests.store import places


@pytest.fixture
def two(place):
    """The same database, as two processes have it."""
    with closing(Database(place)) as one, closing(Database(place)) as other:
        with one.writing() as tx:
            tx.add_all([ForumRow(name="comte"), ForumRow(name="duche")])
        yield one, other


def count(db, forum="comte"):
    with db.writing() as tx:
        tx.get_one(ForumRow, forum).failures += 1


def counted(db, forum="comte"):
    with db.reading() as tx:
        return tx.get_one(ForumRow, forum).failures


def test_no_change_is_lost_between_a_read_and_a_write(two):
    one, other = two
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, [one.of("comte"), other.of("comte"), one, other] * 25))
    assert counted(one) == 100


def test_a_reader_keeps_its_snapshot_and_neither_waits_nor_is_waited_for(two):
    one, other = two
    with one.writing():
        assert counted(other) == 0
    with one.reading() as tx:
        tx.get_one(ForumRow, "duche")
        count(other)
        assert tx.get_one(ForumRow, "comte").failures == 0
        tx.add(ForumRow(name="marche"))
        with pytest.raises(RuntimeError, match="writing"):
            tx.commit()


@pytest.mark.postgres
def test_a_forum_does_not_wait_for_another(two):
    one, other = two
    with one.of("comte").writing():
        count(other.of("duche"), "duche")
    assert counted(one, "duche") == 1


def test_an_account_has_one_holder_even_within_a_process(two):
    one, other = (db.backend for db in two)
    hold = one.try_hold("comte")
    assert (one.try_hold("comte"), other.try_hold("comte")) == (None, None)
    other.try_hold("duche").release()
    hold.release()
    other.try_hold("comte").release()


@pytest.mark.postgres
def test_a_lost_lock_is_not_taken_for_a_new_one(two, place):
    one, other = two
    hold = one.backend.try_hold("comte")
    places.cut_connections(place)
    taken = other.backend.try_hold("comte")
    one.backend.try_hold("duche").release()  # which connects again
    with pytest.raises(LockLost):
        count(one.of("comte", hold))
    hold.release()
    assert one.backend.try_hold("comte") is None
    count(other.of("comte", taken))
    assert counted(one) == 1


@pytest.mark.postgres
def test_a_connection_cut_in_a_transaction_is_one_sentence(two, place):
    def change():
        with two[0].writing() as tx:
            tx.get_one(ForumRow, "comte").session = {"cookie": "secret"}
            places.cut_connections(place)

    with pytest.raises(DatabaseUnusable, match="PostgreSQL cannot be used") as raised:
        change()
    assert "secret" not in str(raised.value)
