"""The folder that `make app` has built: its size, and how soon it shows the set-up page."""

import subprocess
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from benchmarks.stage import timed

FOLDER = Path(__file__).parents[1] / "dist/Heraut"
RUNS = 7


def first_page() -> float:
    """In a new home, with no Python on the PATH."""
    with TemporaryDirectory() as home, httpx.Client(follow_redirects=True) as browser:
        started: list[subprocess.Popen[str]] = []

        def start() -> None:
            command = [FOLDER / "heraut", "start", "--no-browser"]
            environment = {"HOME": home, "PATH": home}
            process = subprocess.Popen(
                command, cwd=home, env=environment, stdout=subprocess.PIPE, text=True
            )
            started.append(process)
            assert process.stdout
            assert "mot-de-passe" in browser.get(process.stdout.readline().strip()).text

        try:
            return timed(start)
        finally:
            started[0].terminate()
            started[0].communicate()


def main() -> None:
    size = sum(file.lstat().st_size for file in FOLDER.rglob("*"))
    times = [first_page() for _ in range(RUNS)]
    print(f"{size / 1e6:.0f} MB; set-up page in {median(times):.1f} s, {max(times):.1f} at worst")


if __name__ == "__main__":
    main()
