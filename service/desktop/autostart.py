"""Starting with the user's login, in each system's own way."""

import plistlib
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

_NAME = "Heraut"


def _command(config: Path) -> list[str]:
    python = Path(sys.executable)
    windowless = python.with_name("pythonw.exe")
    program = [str(windowless if windowless.exists() else python), "-m", "service.cli"]
    is_app = getattr(sys, "frozen", False)
    return [*([sys.executable] if is_app else program), "start", "--quiet", "--config", str(config)]


if sys.platform == "win32":
    import winreg

    _RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"

    def is_on() -> bool:
        with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
            return bool(winreg.QueryValueEx(key, _NAME))
        return False

    def turn_on(config: Path) -> None:
        line = subprocess.list2cmdline(_command(config))
        with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
            winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)

    def turn_off() -> None:
        with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
            winreg.DeleteValue(key, _NAME)

else:

    def is_on() -> bool:
        return _entry().exists()

    def turn_on(config: Path) -> None:
        _entry().parent.mkdir(parents=True, exist_ok=True)
        written = _launch_agent if sys.platform == "darwin" else _desktop_entry
        _entry().write_bytes(written(_command(config)))

    def turn_off() -> None:
        _entry().unlink(missing_ok=True)


def _entry() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library/LaunchAgents/heraut.start.plist"
    return user_config_path("autostart") / "heraut.desktop"


def _launch_agent(command: list[str]) -> bytes:
    return plistlib.dumps({"Label": "heraut.start", "ProgramArguments": command, "RunAtLoad": True})


def _desktop_entry(command: list[str]) -> bytes:
    """The format escapes twice: within quotes, then as a value."""
    quoted = " ".join('"{}"'.format(re.sub(r'(["`$\\])', r"\\\1", part)) for part in command)
    line = quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
    return f"[Desktop Entry]\nType=Application\nName=Héraut\nExec={line}\n".encode()
