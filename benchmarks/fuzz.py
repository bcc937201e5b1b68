"""The long run of tests/fuzz: crashes, slow readings, and time that outgrows the input.

python benchmarks/fuzz.py [--seconds 60] [--seed 0] [READER…]
"""

import argparse
import faulthandler
import gc
import sys
import traceback
from pathlib import Path
from random import Random
from time import process_time

sys.path.insert(0, str(Path(__file__).parents[1]))

from parsers.pages.engines import ENGINES
from tests.fuzz.readers import READERS

LENGTH = 60_000
SLOW = 1.0
# Merely to build the tree of 20,000 tags takes about a second.
SLOW_PAGE = 2.0
# From a quarter of the length: 4 is linear, and 16 quadratic.
STEEP = 8
NOISE = 0.25
STUCK = 120


def cost(trial, text):
    """In seconds of CPU."""
    faulthandler.dump_traceback_later(STUCK, exit=True)
    start = process_time()
    trial.read(text)
    return process_time() - start


def fault_in_growth(trial, pump, slow):
    """The time at full length, and what is wrong with it. A doubtful time is taken again."""
    fixed = len(pump.head) + len(pump.tail) if len(pump.head + pump.tail) > 1000 else 0
    short, long = pump.text(fixed + LENGTH // 4), pump.text(fixed + LENGTH)
    if (time := cost(trial, long)) < NOISE:
        return time, None
    quarter = cost(trial, short)
    if time > min(slow, STEEP * quarter):
        time, quarter = min(time, cost(trial, long)), cost(trial, short)
    is_faulty = time > slow or time > max(NOISE, STEEP * quarter)
    return time, f"{quarter:.2f} s, then {time:.2f} s" if is_faulty else None


def fuzz(reader, seed, seconds):
    """A third of the time goes to short texts. Whether nothing was found."""
    pick, faults = Random(f"{seed} {reader}"), {}
    READERS[reader](pick)
    gc.freeze()
    start, short, times = process_time(), 0, []
    while (spent := process_time() - start) < seconds or not times:
        trial = READERS[reader](pick)
        try:
            if spent < seconds / 3:
                short, shown = short + 1, (text := trial.short_text(pick))
                cost(trial, text)
                continue
            pump = trial.pump(pick)
            shown = (pump.head[-60:], pump.unit[:100], pump.tail[:30])
            time, fault = fault_in_growth(trial, pump, SLOW_PAGE if reader in ENGINES else SLOW)
            times.append(time)
            if fault:
                faults[pump] = f"{fault}: {trial.name}: {shown!r}"
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{place.filename}:{place.lineno}"
            faults.setdefault(where, f"{error!r:.100} at {where}: {trial.name}: {shown!r:.300}")
    times.sort()
    print(
        f"{reader:13}{short:7} short texts,{len(times):5} long ones: "
        f"median {times[len(times) // 2]:.2f} s, longest {times[-1]:.2f} s",
        *faults.values(),
        sep="\n    ",
        flush=True,
    )
    return not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help=f"among {', '.join(READERS)}; all by default")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU, for each reader")
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    if unknown := set(given.readers) - set(READERS):
        parser.error(f"no such reader: {', '.join(unknown)}")
    clean = [fuzz(reader, given.seed, given.seconds) for reader in given.readers or READERS]
    sys.exit(not all(clean))


if __name__ == "__main__":
    main()
