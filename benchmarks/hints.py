"""How long the hints take to load and to run: `python -m benchmarks.hints [FILE]`.

FILE holds French texts with a blank line between them. Without it, one tirade is used.
"""

import resource
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from service.hints.examiner import examine
from service.rules.core.marks import Specimen
from service.validation import read_text

TIRADE = """Gauvain posa son hanap et s’inclina, moult ému. « Madame, il eût été dommage que nous ne
dansassions point sous cette lune : votre sourire me plaît, bien que je sois un peu replet. Mon
destrier lui-même, qui n’a d’yeux que pour son picotin, vous suivrait jusqu’à Jérusalem, et mon
épée s’ennuie au fourreau depuis que vous désarmez les gens d’un regard. Hihi, pardonez ma
hardiesse… M’accorderez-vous la prochaine pavane ? »"""
THEMES = ("lune", "épée")
BUDGET = 50
EARLIER = 40
LONGEST_POST = 60_000


def milliseconds(specimen: Specimen) -> float:
    start = perf_counter()
    examine(specimen)
    return 1000 * (perf_counter() - start)


def main() -> None:
    source = read_text(Path(sys.argv[1])) if sys.argv[1:] else TIRADE
    texts = [text for text in source.split("\n\n") if text.strip()]
    earlier = {str(n): texts[n % len(texts)] for n in range(EARLIER)}
    print(f"first text, with loading: {milliseconds(Specimen('Bonsoir, Gauvainet.')):.0f} ms")
    for label, others in (("a new text", {}), (f"again, with {EARLIER} earlier texts", earlier)):
        times = [milliseconds(Specimen(text, THEMES, others)) for text in texts]
        slow = f"{sum(time > BUDGET for time in times)} of {len(times)} over {BUDGET} ms"
        print(f"{label}: median {median(times):.1f} ms, worst {max(times):.1f} ms, {slow}")
    longest = (source * (LONGEST_POST // len(source) + 1))[:LONGEST_POST]
    print(f"{LONGEST_POST} characters: {milliseconds(Specimen(longest, THEMES)):.0f} ms")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
