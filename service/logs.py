"""The log: a line of JSON for each event. Give it ids and kinds, never what anyone wrote."""

import json
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from parsers.errors import Explained, _

LARGEST_FILE = 5_000_000

_log = logging.getLogger("heraut")
_log.propagate = False
_log.addHandler(logging.NullHandler())


def detail(event: str, **fields: object) -> None:
    _log.debug(event, extra={"fields": fields})


def note(event: str, **fields: object) -> None:
    _log.info(event, extra={"fields": fields})


def warn(event: str, **fields: object) -> None:
    _log.warning(event, extra={"fields": fields})


@contextmanager
def kept(file: Path | None, *, verbose: bool) -> Iterator[None]:
    """Log events to the file; if `verbose`, also to standard error, with each request."""
    handlers: list[logging.Handler] = [logging.StreamHandler(sys.stderr)] if verbose else []
    if file is not None:
        handlers.append(_SharedFile(file))
    _log.setLevel(logging.DEBUG if verbose else logging.INFO)
    for handler in handlers:
        handler.setFormatter(_AsJson())
        _log.addHandler(handler)
    try:
        yield
    finally:
        for handler in handlers:
            _log.removeHandler(handler)


class _AsJson(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = {k: v for k, v in getattr(record, "fields", {}).items() if v is not None}
        line = {"time": time, "level": record.levelname.lower(), "event": record.msg, **fields}
        return json.dumps(line, default=str)


class _SharedFile(logging.Handler):
    """Opened for each line: the standard rotating handler fails when processes share a file."""

    def __init__(self, file: Path) -> None:
        super().__init__(logging.INFO)
        self._file = file
        try:
            self._append("")
        except OSError as error:
            raise Explained(
                _(
                    "log: {file} cannot be written ({strerror}); check the path.",
                    file=file,
                    strerror=error.strerror,
                )
            ) from None

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # no game waits on its log
            if self._append(self.format(record) + "\n") > LARGEST_FILE:
                self._file.replace(f"{self._file}.1")

    def _append(self, text: str) -> int:
        descriptor = os.open(self._file, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "a", encoding="utf-8") as stream:
            stream.write(text)
            return stream.tell()
