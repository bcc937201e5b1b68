"""Opening a database: its address, its release, and who may read it."""

import os
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import make_url

from parsers.errors import Explained
from service.config import read_config
from service.doctor.findings import Check, Status
from service.doctor.installation import check_database
from service.store.backend import DatabaseUnusable
from service.store.database import HEAD, WITHOUT_BACKUP, Database
from service.versions import FromNewerRelease
from service.worker.herald import configured
from tests.store import places
from tests.worker.world import CONFIG, World

VERSION = "SELECT version_num FROM alembic_version"
RACER = """
import sys, pathlib, alembic.command
from service.store.database import Database
place, folder = sys.argv[1], pathlib.Path(sys.argv[2])
print(flush=True), input()
Database(place if "://" in place else pathlib.Path(place), folder).close()
"""


def config_with(folder, address, more=""):
    (folder / "templates").mkdir(exist_ok=True)
    (folder / "heraut.toml").write_text(f"database = '{address}'\n{CONFIG}{more}", "utf-8")
    return folder / "heraut.toml"


def test_a_newer_release_is_refused_even_by_a_worker_that_is_running(place, tmp_path):
    with closing(Database(place, tmp_path)) as db:
        world = World(db)
        places.execute(place, "UPDATE alembic_version SET version_num = '9999'")
        assert "newer release" in world.tick()[0]
        assert world.wire.requests == []
    with pytest.raises(FromNewerRelease):
        Database(place)


def test_another_programs_database_is_left_alone(place):
    places.execute(place, "CREATE TABLE alembic_version AS SELECT '0003fa9c' AS version_num")
    with pytest.raises(DatabaseUnusable, match="another program"):
        Database(place)


@pytest.mark.parametrize("is_old", [False, True])
def test_processes_that_migrate_at_once_do_it_once_after_one_backup(place, tmp_path, is_old):
    if is_old:
        places.build(place, "0008")
    command = [sys.executable, "-c", RACER, str(place), str(tmp_path)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {"bufsize": 0}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        for racer in (one, other):
            racer.stdout.readline()
        for racer in (one, other):
            racer.stdin.write(b"\n")
        assert [(racer.stderr.read(), racer.wait()) for racer in (one, other)] == [(b"", 0)] * 2
    assert places.execute(place, VERSION) == [HEAD]
    backups = list(tmp_path.glob(f"heraut-*-before-{HEAD}.*"))
    assert len(backups) == is_old
    for backup in backups:
        with places.restored(backup) as copy:
            assert places.execute(copy, VERSION) == ["0008"]


def test_a_migration_that_fails_changes_nothing_and_leaves_no_copy(place, tmp_path):
    places.build(place, "0008")
    places.execute(place, "ALTER TABLE forums ADD COLUMN lag INTEGER")
    with pytest.raises(DatabaseUnusable, match="lag"):
        Database(place, tmp_path)
    assert places.execute(place, VERSION) == ["0008"]
    assert list(tmp_path.glob("heraut-*")) == []


@pytest.mark.postgres
def test_without_pg_dump_a_migration_waits_for_the_admin(place, tmp_path, monkeypatch):
    places.build(place, "0008")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DatabaseUnusable, match=f"pg_dump is not on the PATH.*{WITHOUT_BACKUP}"):
        Database(place, tmp_path)
    assert (places.execute(place, VERSION), list(tmp_path.iterdir())) == (["0008"], [])
    monkeypatch.setenv(WITHOUT_BACKUP, "1")
    Database(place, tmp_path).close()
    assert places.execute(place, VERSION) == [HEAD]


@pytest.mark.sqlite
@pytest.mark.skipif(os.name == "nt", reason="no file modes")
def test_only_their_owner_can_read_its_files_even_if_others_once_could(place, tmp_path):
    def modes():
        return {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}

    private = {f"heraut.db{ending}": 0o600 for ending in ("", "-wal", "-shm", ".comte.lock")}
    with closing(Database(place)) as db:
        hold = db.backend.try_hold("comte")
        assert modes() == private
        for file in tmp_path.iterdir():
            file.chmod(0o666)
        Database(place).close()
        assert modes() == private
        hold.release()


def test_a_missing_driver_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "service.store.postgres", raising=False)
    with pytest.raises(DatabaseUnusable, match=r"pip install 'psycopg\[binary\]'"):
        Database("postgresql:///heraut")


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://heraut:s3s4me@/heraut?host={}",
        "postgres://heraut@/heraut?host={}&password=s3s4me",
        "postgresql://heraut:x@s3s4me@/heraut?host={}",
        "postgresql://heraut:x/s3s4me@/heraut?host={}",
        "postgresql://heraut:s3s4me/heraut?host={}",
        "postgresql://heraut:s3s4me@/heraut?host={}&port=x",
        "postgresql://heraut:s3s4me@/heraut?host={}&colour=red",
        "postgresql:/heraut:s3s4me@/heraut?host={}",
    ],
)
def test_a_bad_address_is_one_sentence_without_the_password(tmp_path, address):
    file = config_with(tmp_path, address.format(tmp_path.as_posix()))
    with pytest.raises(Explained, match="database") as raised, configured(file):
        pass
    assert "s3s4me" not in raised.value.english + raised.value.french
    assert "\n" not in raised.value.english


@pytest.mark.postgres
def test_a_database_that_is_absent_or_not_in_utf8_is_explained(tmp_path):
    with places.empty(tmp_path, "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0") as place:
        with pytest.raises(DatabaseUnusable, match="LATIN1; create it again"):
            Database(place)
        absent = make_url(place).set(database="absente").render_as_string(hide_password=False)
        with pytest.raises(DatabaseUnusable, match="absente"):
            Database(absent)


def test_the_doctor_finds_it_sound(place):
    findings = []
    with closing(Database(place)) as db:
        check_database(Check(findings.append).named("database"), db)
    assert [finding.status for finding in findings] == [Status.OK]


@pytest.mark.parametrize("url", ["https://forum.test", "http://WWW.forum.test:80/index.php?x=1"])
def test_two_entries_for_one_account_are_refused(tmp_path, url):
    twin = CONFIG.replace("comte", "duche").replace("https://forum.test/", url)
    with pytest.raises(Explained, match=r"comte and forums\.duche are the same account"):
        read_config(config_with(tmp_path, "sqlite:///a.db", twin.replace("Héraut", "héraut")))
    other = config_with(tmp_path, "sqlite:///a.db", twin.replace("Héraut", "Poursuivant"))
    assert list(read_config(other).forums) == ["comte", "duche"]
