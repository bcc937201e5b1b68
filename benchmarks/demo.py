"""In the live demo, how long a newcomer waits for an answer, and for the tableau to show him."""

import re
import subprocess
import sys
import time
from collections.abc import Callable

from service.clock import SystemClock
from service.forums.engines import connect
from service.forums.interface import Account
from service.practice.demo import HERALD, VISITOR, VISITOR_PASSWORD

TRIES = 8
SIGN_UP = "Je m'inscris (Force 5, Charisme 5, Intelligence 5)."


def seconds_until(is_done: Callable[[], bool]) -> float:
    start = time.monotonic()
    while not is_done():
        time.sleep(0.25)
    return time.monotonic() - start


def main() -> None:
    command = [sys.executable, "-u", "-c", "from service.cli.main import main; main()", "demo"]
    with subprocess.Popen([*command, "--port", "0"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            printed = ""
            while demo.stdout and "/connexion/" not in printed:
                printed += demo.stdout.readline() or sys.exit("The demo did not start.")
            url, topic = re.findall(r"joute +(\S+/)viewtopic.php\?t=(\d+)", printed)[0]
            measure(url, int(topic))
        finally:
            demo.terminate()


def measure(url: str, topic: int) -> None:
    forum = connect("phpbb3", Account(url, VISITOR, VISITOR_PASSWORD), SystemClock(), None)
    herald = forum.find_member(HERALD)
    assert herald is not None
    answers, tableaux = [], []
    for attempt in range(TRIES):
        name = f"sire Nouveau {'abcdefgh'[attempt] * 3}"
        forum.reply(topic, f"{SIGN_UP} Annoncez-moi : {name}")
        tableaux.append(seconds_until(lambda n=name: n in forum.read_topic(topic).posts[0].text))
        forum.delete_pms(forum.list_inbox().ids)
        forum.send_pm(herald.id, "Joute", "aide")
        answers.append(
            seconds_until(
                lambda: any("joute" in e.subject.lower() for e in forum.list_inbox().envelopes)
            )
        )
        time.sleep(2**attempt if attempt < 7 else 0)
    for label, times in (("PM answered", answers), ("Tableau", tableaux)):
        print(f"{label}: {' '.join(f'{one:.1f}' for one in times)} s")


if __name__ == "__main__":
    main()
