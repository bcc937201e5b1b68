"""An idle `heraut tick` with 20 games, beside a script that only imports and fetches."""

import json
import subprocess
import sys
from statistics import median

from benchmarks.stage import HERAUT, folder_of, run, with_games

RUNS = 31
BASELINE = "import bs4, httpx, sqlalchemy, sys; httpx.get(sys.argv[1]).raise_for_status()"


def main() -> None:
    with with_games(20) as demo:
        folder, page = folder_of(demo), f"{demo.url}viewforum.php?f={demo.section}"
        commands = ([*HERAUT, "tick"], [sys.executable, "-c", BASELINE, page])
        ticks, baselines = zip(
            *([run(command, folder) for command in commands] for _ in range(RUNS)), strict=True
        )
        log = subprocess.run([*HERAUT, "tick", "--verbose"], cwd=folder, capture_output=True)
    requests = sum(json.loads(line)["event"] == "request" for line in log.stderr.splitlines())
    tick, baseline = (median(cost.seconds for cost in costs) for costs in (ticks, baselines))
    print(
        f"idle tick: {requests} request, {1000 * tick:.0f} ms against {1000 * baseline:.0f} ms "
        f"({tick / baseline:.2f} ×), {max(cost.megabytes for cost in ticks):.0f} MB"
    )


if __name__ == "__main__":
    main()
