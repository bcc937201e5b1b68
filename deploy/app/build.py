"""Builds dist/Heraut for this system, from a fresh install, so that nothing else gets in."""

import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

PROJECT = Path(__file__).resolve().parents[2]


def main() -> None:
    with TemporaryDirectory() as scratch:
        venv.create(scratch, with_pip=True)
        python = Path(scratch, "Scripts/python.exe" if sys.platform == "win32" else "bin/python")

        def run(*arguments: str | Path) -> None:
            subprocess.run([python, "-m", *arguments], check=True, cwd=scratch)

        pins = PROJECT / "constraints.txt"
        run("pip", "install", "--quiet", "--constraint", pins, f"{PROJECT}[app]")
        spec, dist = Path(__file__).resolve().with_name("heraut.spec"), PROJECT / "dist"
        run("PyInstaller", "--noconfirm", "--log-level", "WARN", "--distpath", dist, spec)


if __name__ == "__main__":
    main()
