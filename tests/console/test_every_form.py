"""In Chromium at 390 px: each form that the console shows is sent twice, then from a stale tab."""

from contextlib import contextmanager
from copy import deepcopy

import pytest

from service.console.app import create_app, serve
from service.serving import LOOPBACK, listen
from service.store.tables import FormRow, ForumRow
from service.worker.admin.actions import login_link
from tests.console.test_browser import PHONE, browser, fits  # noqa: F401
from tests.console.test_marking import first
from tests.console.test_workshop import make
from tests.console.visit import Visit
from tests.relay.hand import Relay
from tests.store import copies
from tests.worker.shortcut import Shortcut
from tests.worker.world import STRIKE

pytestmark = pytest.mark.long

# By a field's name, or else its label. Any other that must be filled gets a word.
SAMPLES = {
    "section": "1",
    "texte": f"== Gauvain, mp\n{STRIKE}",
    "local": "Brie",
    "titre": "La Saint-Jean",
    "jeu-0": "joute",
    "Durée": "24h",
    "Points": "2",
    "Membre du forum": "Aliénor",
    "Par": "Pipeau",
    "Son coup": STRIKE,
    "lieu": "section 1",
    "force": "3",
    "vainqueur": "8",
}
FILL = """(form, samples) => {
    for (let part = form; (part = part.parentElement.closest("details")); ) part.open = true;
    for (const field of form.elements) {
        const sample = samples[field.name] ?? samples[field.labels?.[0]?.firstChild.textContent];
        if (field.type === "hidden" || field.tagName === "BUTTON" || !field.name) continue;
        if (field.type === "file") {
            const files = new DataTransfer();
            files.items.add(new File([samples.page], "page.html"));
            field.files = files.files;
        } else if (field.tagName === "SELECT" && !sample) {
            field.selectedIndex ||= Number(field.required);
        } else if (field.required && /radio|checkbox/.test(field.type)) field.checked = true;
        else if (sample || (field.required && !field.value)) field.value = sample ?? "lune";
    }
}"""
# The first answer is dropped, as a browser drops it at the second tap.
TWICE = """async (form) => {
    const button = form.querySelector("[name=publier], [name=enregistrer]");
    const body = new FormData(form, button);
    await fetch(form.getAttribute("action") ?? "", { method: "POST", body });
}"""
SEND = """(form) => form.requestSubmit(form.querySelector("[name=publier], [name=enregistrer]"))"""
KIND = """(form) => [
    new URL(form.action).pathname
        .replace(/rp-[\\d.]+|[0-9a-f]{8}$|(?<=ouvrir.|atelier.)(?!fete).*/, "…"),
    form.elements.commande?.value ?? "", "confirme" in form.elements,
].join(" ")"""


def rows(world):
    return {t.name: found for t, found in copies.take(world.db).items() if t.name not in BUSY}


BUSY = (FormRow.__tablename__, ForumRow.__tablename__, "members")


@contextmanager
def console_of(chromium, world):
    listener, file = listen(LOOPBACK, 0), world.folder / "heraut.toml"
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    settings = file.read_text(encoding="utf-8").replace('["Bailli"]', '["Bailli", "Prévôt"]')
    file.write_text(f'{settings}\n[console]\nurl = "{address}"', encoding="utf-8")
    world.tick()
    with serve(world.herald, listener), chromium.new_context(**PHONE) as context:
        context.set_default_timeout(15_000)
        # So that the forms' own second request is allowed.
        page = context.new_page()
        context.new_cdp_session(page).send("Page.setBypassCSP", {"enabled": True})
        page.goto(login_link(world.herald, "comte", "Prévôt"))
        with page.expect_navigation():
            page.dblclick("main button")
        yield page, address


def forms_of(page, address):
    """By following every link: where each kind of form is, and its rank on that page."""
    found, seen, ahead = {}, set(), [address]
    while ahead:
        if (url := ahead.pop().partition("#")[0]) in seen or not url.startswith(address):
            continue
        seen.add(url)
        page.goto(url)
        assert fits(page), url
        for rank, form in enumerate(page.locator("form").all()):
            found.setdefault(form.evaluate(KIND), (url, rank))
        ahead += page.eval_on_selector_all(
            "a:not([href$=png], [download])", "all => all.map(a => a.href)"
        )
    return found


def send(page, form):
    with page.expect_navigation() as navigation:
        form.evaluate(SEND)
    assert navigation.value.status < 500
    assert fits(page), page.url
    return navigation.value.status


def filled(page, url, rank, samples):
    """Past any preview, to the form that acts."""
    page.goto(url)
    form = page.locator("form").nth(rank)
    form.evaluate(FILL, samples)
    if "Voir " in " ".join(form.locator("button").all_text_contents()):
        send(page, form)
        acting = page.locator("form:has([name=confirme], [name=publier])")
        return acting if acting.count() else None
    return form


def try_all(page, address, world, samples):
    """The addresses of the forms that acted."""
    start, board, acted = copies.take(world.db), deepcopy(world.board), set()
    for kind, (url, rank) in forms_of(page, address).items():
        if "deconnexion" in kind:
            continue
        copies.restore(world.db, start)
        world.restore_forum(board)
        other = page.context.new_page()
        stale, form = filled(other, url, rank, samples), filled(page, url, rank, samples)
        if form is not None:
            before = rows(world)
            form.evaluate(TWICE)
            once = rows(world)
            page.wait_for_timeout(450 if "textes" in kind else 0)
            if send(page, form) == 200 and once != before:
                acted.add(kind.split()[0])
                assert rows(world) == once, kind
                assert page.locator("[role=alert]").count() == 0, kind
                status = send(other, stale)
                is_new_deed = "ouvrir" in kind  # two organisers may open the same game
                assert status in (409, 410, 422) or is_new_deed or same(world, once), kind
        other.close()
    copies.restore(world.db, start)
    return acted


def same(world, once):
    """A note may be given again as it stands, and a confirmation made again."""
    now = rows(world)
    states = [[game["record"]["state"] for game in one["games"]] for one in (now, once)]
    pending = [[m for m in one["messages"] if m["outcome"] is None] for one in (now, once)]
    return states[0] == states[1] and pending[0] == pending[1]


def test_each_acts_once_and_on_what_its_page_showed(browser, ball):  # noqa: F811
    make(Visit(ball, "Bailli"))
    first(Visit(ball, "Prévôt")).submit().submit().submit().submit()
    ball.settle()
    ball.say("rejouer")
    ball.settle()
    ball.open("joute")
    Shortcut(ball, writes=True).play()
    with console_of(browser, ball) as (page, address):
        acted = try_all(page, address, ball, SAMPLES)
    copies.restore(ball.db, {})
    relay = Relay(ball.db).duel()
    topic = relay.board.open_topic(relay.section, relay.ids["Mahaut"], "Joute", "Oyez").topic
    relay.send("adresses", {"adresse-sujet": str(topic)})
    relay.topic = topic
    relay.post("Pipeau", "Vivat !")
    relay.say("prolonger 1j")
    relay.order("Aliénor", STRIKE)
    samples = SAMPLES | {"page": relay.saved_topic().decode(), "adresse-tableau": "41"}
    with console_of(browser, relay) as (page, address):
        acted |= try_all(page, address, relay, samples)
    routes = [
        rule for rule in create_app(relay.herald).url_map.iter_rules() if "POST" in rule.methods
    ]
    adapter = create_app(relay.herald).url_map.bind("")
    covered = {adapter.match(path, "POST")[0] for path in acted}
    assert {rule.endpoint for rule in routes} - covered == {
        "login.link",
        "login.leave",
        "workshop.upload",  # it only fills a form
    }
