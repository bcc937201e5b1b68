"""A ball with texts to mark, and a visitor who fills in the console's forms as a browser would."""

from base64 import b64decode

from bs4 import BeautifulSoup
from jinja2 import BytecodeCache

from service.console.app import create_app
from service.worker.admin.actions import login_link

# One transparent pixel.
PICTURE = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII="
)
ROLES = {"Aliénor": "danseuse", "Gauvain": "danseur", "Mahaut": "danseuse", "Thibaut": "danseur"}
RPS = {
    "Aliénor": "Messire, il eût fallu que vous cueillissiez ces roses avant le soir ;\n"
    "Elles n’ont plus, hélas, que l’épine à faire voir. (compliment à Gauvain)",
    "Gauvain": "Qu’importe l’orage, madame : votre main dans la mienne, je ne crains que le "
    "dernier accord.",
    "Mahaut": "On danse ici fort bien, et le vin de notre hôte se laisse boire sans peine.",
    "Thibaut": "Une rose sous l’orage ne plie pas plus joliment que vous ne faites la révérence.",
}


def open_floor(world, roles=ROLES, **options):
    """The Ouverture, open to all."""
    world.open("bal", **{"themes": "rose, orage"} | options)
    for name, role in roles.items():
        world.post(name, f"Je m'inscris comme {role} (Charisme 5)")
    for _ in range(2):
        world.pm("Prévôt", "clore", world.ref)
        world.settle()
    return world


def dance(world, rps=RPS, *, close=True):
    for name, text in rps.items():
        world.post(name, text)
    if close:
        world.pm("Prévôt", "clore", world.ref)
    world.settle()
    return world


def open_fair(world):
    """Two stands wait for their marks: one with three attachments, one with a linked image."""
    world.open("foire")
    world.wait(seconds=1)
    files = [(f"{name}.png", PICTURE) for name in ("boutique", "drap", "brocart")]
    cloths = "Draps de Flandre et soies de Damas, teints à la guède. (chef-d’œuvre)"
    world.board.reply(world.topic, world.ids["Aliénor"], cloths, attachments=files)
    world.post("Gauvain", "Lames de bon acier ! [img]https://images.test/forge.jpg[/img]")
    world.pm("Prévôt", "clore", world.ref)
    world.settle()
    return world


class Page:
    def __init__(self, visit, response):
        self.visit, self.response, self.status = visit, response, response.status_code
        self.path = response.request.path
        self.soup = BeautifulSoup(response.text, "lxml")

    @property
    def text(self):
        return " ".join(self.soup.get_text().replace("\u2060", "").split())

    def texts(self, selector):
        return [" ".join(tag.get_text().split()) for tag in self.soup.select(selector)]

    def follow(self, words):
        (found, *_) = (a for a in self.soup.select("main a") if words in " ".join(a.text.split()))
        return self.visit.get(found["href"])

    def fields(self, form="main form"):
        form = self.soup.select_one(form) if isinstance(form, str) else form
        values = {
            field["name"]: field.get("value", "")
            for field in form.select("input")
            if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked")
        }
        values |= {area["name"]: area.get_text() for area in form.select("textarea")}
        for menu in form.select("select"):
            option = menu.select_one("[selected]") or menu.option
            values[menu["name"]] = option.get("value", option.text)
        return values

    @property
    def ticked(self):
        return [box["value"] for box in self.soup.select("input[checked]") if box["value"]]

    def submit(self, changes=None, form="main form", **more):
        form = self.soup.select_one(form) if isinstance(form, str) else form
        data = self.fields(form) | (changes or {}) | more
        return self.visit.post(form.get("action", self.path), data)

    def tick(self, *wordings, **more):
        boxes = [self.soup.select_one(f'input[value="{wording}"]') for wording in wordings]
        return self.submit({box["name"]: box["value"] for box in boxes}, **more)

    @property
    def commands(self):
        return self.texts("#commandes summary")

    def command(self, label, *values, confirms=True):
        """A way back is first previewed."""
        form = self.soup.select_one(f'#commandes input[name=commande][value="{label}"]').parent
        page = self.submit({f"champ-{n}": value for n, value in enumerate(values)}, form)
        return (
            page.submit(confirme="oui")
            if confirms and page.soup.select("[name=confirme]")
            else page
        )


class Compiled(BytecodeCache):
    """Spares each test the compiling of every template."""

    code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.code


COMPILED = Compiled()


class Visit:
    def __init__(self, world, name=None):
        app = create_app(world.herald)
        app.testing = True
        app.jinja_env.bytecode_cache = COMPILED
        self.client = app.test_client()
        self.address = world.herald.config.console.address
        if name:
            self.get(login_link(world.herald, "comte", name)).submit()

    def get(self, path):
        return self._open("GET", path)

    def post(self, path, data=None, **headers):
        return self._open("POST", path, data=data, headers=headers)

    def _open(self, method, path, **more):
        path = "/" + path.removeprefix(self.address).lstrip("/").partition("#")[0]
        answer = self.client.open(
            path, base_url=self.address, method=method, follow_redirects=True, **more
        )
        answer.get_data()
        answer.close()
        return Page(self, answer)
