"""Legal moves and commands: shown in refusals and help, and played by simulated players."""

from random import Random

from parsers.moves.bal_ornaments import Figure
from parsers.moves.balls import Role
from parsers.moves.rp import themes_in
from service.rules.core.state import Stage
from service.rules.core.waits import Example
from service.rules.games.bal import dancing, preparation, queue
from service.rules.games.bal.marks import COHERENCE, ELOQUENCE, criterion_of
from service.rules.games.bal.state import (
    Ball,
    Dancer,
    Ornament,
    Rp,
    Step,
)

# Words for the herald's examples. A theme is quoted, since its gender is unknown.

WORDS = (
    "aurore", "brume", "cerise", "chandelle", "cygne", "étoile", "faucon", "fontaine", "hiver",
    "miroir", "moisson", "orage", "promesse", "rivière", "ruban", "vendange",
)  # fmt: skip

# Their lengths share no factor, so that every pair comes up before any comes twice.
CLOTHS = (
    "Je viens en velours cramoisi",
    "Je porte du drap d’azur",
    "J’ai mis mon damas vert",
    "Me voici en soie couleur de paille",
    "Je viens tout en noir",
    "J’arrive en brocart de Lucques",
    "Ma mise est de laine blanche",
    "J’ai choisi un samit violet",
    "On me verra en écarlate de Gand",
    "Je parais en taffetas gris perle",
    "J’étrenne un satin couleur de feu",
)
TRIMS = (
    "avec un col de menu vair",
    "avec un semis de petites perles",
    "avec des manches qui balaient les dalles",
    "avec une ceinture d’argent",
    "sans autre bijou qu’une agrafe d’émeraude",
    "sous un manteau un peu froissé par la route",
    "avec des chardons d’or brodés aux poignets",
    "avec une plume de héron au chaperon",
    "avec des poulaines d’une longueur déraisonnable",
    "avec des grelots à chaque couture",
    "sous un masque de renard",
    "avec les gants de mon aïeule",
)

TIRADES = (
    "On me donne le mot {theme}, {you}, comme on tend une coupe trop pleine : aidez-moi à le "
    "porter jusqu’au bout de la salle sans en rien répandre.",
    "J’avais appris tout un discours sur le mot {theme}, {you} ; vous m’avez pris la main, et il "
    "ne m’en reste que le titre.",
    "Fallait-il que le sort choisît {theme} pour m’éprouver, {you} ? J’eusse mieux aimé trois "
    "lieues à pied qu’une rime à trouver devant vous.",
    "Si j’avais un écu, {you}, j’y ferais peindre {theme} pour devise, et je laisserais les "
    "hérauts se quereller cent ans sur ce que j’ai voulu dire.",
    "Ma nourrice jurait qu’à dire trois fois {theme} on ne manque jamais un pas. Je l’ai dit deux "
    "fois, {you} : gardez vos pieds jusqu’à la troisième.",
    "Les musiciens s’accordent, {you}, et toute la galerie chuchote {theme}. Faisons-leur la "
    "charité d’un autre sujet de conversation : dansons.",
    "Un clerc m’a vendu fort cher le secret du mot {theme}. Je vous le cède pour un tour de "
    "danse, {you}, et j’y gagne encore.",
    "Je dis {theme}, {you}, et déjà mon cœur balance : est-ce un aveu que je commence, ou "
    "seulement une révérence ?",
    "Voyez ces tapisseries, {you} : dix ans d’aiguille pour dire {theme}, quand il vous suffit "
    "d’entrer pour qu’on ne les regarde plus.",
    "J’ai trouvé {theme} écrit sur un billet, au fond de ma manche. Est-ce de votre main, {you}, "
    "ou dois-je soupçonner mon tailleur ?",
    "Le chapelain a prêché deux heures sur le mot {theme}, {you}. J’en dirai moins, et tâcherai "
    "que personne ne s’endorme à mon bras.",
    "Que l’on grave {theme} sur ma tombe, {you}, si je manque cette figure ; et qu’on ajoute en "
    "petit que le parquet était trop ciré.",
)

REPLIQUES = (
    "Vous parlez d’or, {you}, mais vous me laissez {theme}, qui est le plus lourd des deux. Je "
    "le porterai donc, puisque je porte déjà la mesure.",
    "À cela je réponds {theme}, {you}, et n’en dirai pas davantage : ce qu’on explique en dansant "
    "se perd dans les tournants.",
    "Je vous entends, {you}. Chez nous, quand on ne sait que répondre, on dit {theme} et l’on "
    "baisse les yeux ; voyez comme je les baisse.",
    "Gardez votre souffle, {you}, la pavane est longue. Pour moi, le seul mot {theme} me mènera "
    "bien jusqu’à la dernière note.",
    "Plût à Dieu que j’eusse votre aplomb, {you} ! Je n’ai que {theme} à vous offrir, et encore "
    "l’ai-je emprunté au héraut.",
    "Voilà qui est galamment tourné, {you}. Ajoutez-y {theme}, laissez reposer une nuit, et les "
    "trouvères en vivront tout l’hiver.",
    "On nous écoute, {you} : je dirai donc {theme} bien haut pour la galerie, et le reste tout "
    "bas, au prochain tour.",
    "Ma grand-mère a refusé trois barons qui ne savaient rien dire sur le mot {theme}. Poursuivez, "
    "{you} : vous en êtes déjà au deuxième baron.",
    "Qui dit {theme} en dit assez, {you} ; qui danse bien n’a rien à dire. Nous voilà quittes, ce "
    "me semble, et la musique n’attend pas.",
    "Vous m’ôtez les mots de la bouche, {you}, hormis {theme}, que je serrais entre les dents "
    "depuis le pont-levis.",
    "Soit, {you}, je tiens le pari : {theme} contre votre gant, et que le premier qui trébuche "
    "paie à boire aux musiciens.",
    "Tant d’esprit pour moi, {you} ? Je vous rends {theme} en monnaie, et vous devrai le reste à "
    "la Saint-Michel.",
)

# Where any other noun might be somebody's secret word.


# How readily each is chosen: a ball is mostly courteous.
_IN_AN_RP = {Figure.COMPLIMENT: 6, Figure.MOQUERIE: 3, Figure.BAISER: 1, Figure.ELOIGNER: 8}
_APART = {
    Figure.SOURIRE: 12,
    Figure.RIRE: 12,
    Figure.SALUT: 4,
    Figure.BAISE_MAIN: 4,
    Figure.GIFLE: 1,
    Figure.CROCHE_PIED: 5,
    Figure.PAS_DE_DANSE: 5,
}


def for_member(ball: Ball, member: int, pick: Random) -> list[Example]:
    dancer = ball.seat_of(member)
    if ball.state.stage is Stage.SIGN_UP:
        return [_sign_up(ball, member, pick), *_word(ball, member, pick)]
    if preparation.is_open(ball) and preparation.may_vote(ball, member):
        return _vote(ball, pick)
    if ball.state.stage is Stage.OVER or dancer is None or not dancer.in_play:
        return []
    if not dancing.may_post(ball.state.current, dancer):
        return []
    if ball.state.current.rp_of(dancer.key) is None:
        return [_rp(ball, dancer, pick)]
    gesture = _ornament(ball, dancer, pick, in_rp=False)
    return [Example("Pour un geste", gesture, private=False)] if gesture else []


def for_arbiter(ball: Ball, pick: Random) -> list[str]:
    state = ball.state
    if state.stage is not Stage.PLAY:
        return []
    if state.current.step is Step.THEMES:
        return [f"thèmes : {', '.join(pick.sample(WORDS, 2))}"]
    if state.tied:
        return [f"départage : {ball.seat(pick.choice(state.tied)).name}"]
    notes = [_note(ball, rp, pick) for rp in state.current.rps if rp.note is None]
    return notes or (["valider"] if state.current.step is Step.REVIEW else [])


def _sign_up(ball: Ball, member: int, pick: Random) -> Example:
    """The role follows the member's number, unless that role already has too many."""
    role = Role.DANSEUSE if member % 2 else Role.DANSEUR
    short, lacking = preparation.shortage(preparation.in_the_draw(ball))
    if dancer := ball.seat_of(member):
        role = dancer.role
    elif lacking and role is not short:
        role = Role.EITHER
    form = f"Je m’inscris comme {role} (Charisme {pick.randint(4, 9)})."
    text = f"{form} {_costume(member)}"
    return Example("Pour vous inscrire", text, private=False)


def _costume(member: int) -> str:
    """By the member's number, since the ball does not remember what the others wear."""
    cloth, trim = CLOTHS, TRIMS
    return f"{cloth[member % len(cloth)]}, {trim[member % len(trim)]}."


def _word(ball: Ball, member: int, pick: Random) -> list[Example]:
    senders = dict(ball.state.words)
    if preparation.themes(ball) or (
        member not in senders and len(senders) >= ball.options.mots_max
    ):
        return []
    text = f"mot : {pick.choice(WORDS)}"
    return [Example("Pour proposer un thème", text, private=True)]


def _vote(ball: Ball, pick: Random) -> list[Example]:
    sides = ([d.name for d in ball.seats if d.in_play and d.role is role] for role in Role)
    text = "Je vote pour " + " et pour ".join(pick.choice(side) for side in sides if side)
    is_anyone_left = any(dancer.in_play for dancer in ball.seats)
    return [Example("Pour élire les costumes", text, private=False)] if is_anyone_left else []


def _rp(ball: Ball, dancer: Dancer, pick: Random) -> Example:
    tirade, themes = ball.state.current.tirade_before(dancer), preparation.themes(ball)
    spent = themes_in(tirade.text, themes) if tirade else []
    theme = pick.choice([theme for theme in themes if theme not in spent] or themes)
    partner = next(seat for seat in ball.seats if seat.key == dancer.partner)
    slots = {
        "theme": f"«\u00a0{theme}\u00a0»",
        "you": "madame" if partner.role is Role.DANSEUSE else "messire",
    }
    stock = REPLIQUES if tirade else TIRADES
    text = _verse(ball, dancer, stock).format(**slots)
    ornament = _ornament(ball, dancer, pick, in_rp=True) if pick.random() < 0.5 else ""
    return Example(
        "Pour votre réplique" if tirade else "Pour votre tirade",
        f"{text} {ornament}".strip(),
        private=False,
    )


def _verse(ball: Ball, dancer: Dancer, stock: tuple[str, ...]) -> str:
    """Each couple has its own in turn, so that two differ even before either has been read."""
    couples, movement = ball.state.couples, ball.state.current
    place = next(index for index, couple in enumerate(couples) if dancer.key in couple)
    # Partners who post at once both take theirs for the tirade.
    shift = couples[place].index(dancer.key) * len(couples)
    first = sum(map(ord, "".join(preparation.themes(ball))))
    first += movement.index * 2 * len(couples) + place + shift
    turn = [stock[(first + step) % len(stock)] for step in range(len(stock))]
    heard = [rp.text for earlier in ball.state.movements for rp in earlier.rps]
    return next((v for v in turn if not any(v[-20:] in text for text in heard)), turn[0])


def _ornament(ball: Ball, dancer: Dancer, pick: Random, *, in_rp: bool) -> str:
    weights = _IN_AN_RP if in_rp else _APART
    legal = {figure: found for figure in weights if (found := _legal(ball, dancer, figure, in_rp))}
    if not legal:
        return ""
    (figure,) = pick.choices(list(legal), [weights[figure] for figure in legal])
    return f"({dancing.wording(ball, pick.choice(legal[figure]))})"


def _legal(ball: Ball, dancer: Dancer, figure: Figure, in_rp: bool) -> list[Ornament]:
    """Kind words go to the partner, and blows to the other couples."""
    others = [d.key for d in ball.seats if d.in_play and d.key != dancer.key]
    is_tender = figure in (Figure.COMPLIMENT, Figure.BAISER)
    targets: list[int | None] = [key for key in others if (key == dancer.partner) == is_tender]
    legal = []
    for target in [None] if figure in dancing.UNAIMED else targets:
        ornament = Ornament(
            figure=figure, author=dancer.key, target=target, post=None, rank=0, in_rp=in_rp
        )
        if dancing.is_allowed(ball, ornament):
            legal.append(ornament)
    return legal


def _note(ball: Ball, rp: Rp, pick: Random) -> str:
    dancer, note = ball.seat(rp.author), queue.proposed_note(ball, rp)
    if ball.state.current.tirade_before(dancer) and pick.random() < 0.7:
        note.marks.append(COHERENCE)
    for criterion in pick.sample(ELOQUENCE, pick.randint(1, 3)):
        grade = pick.choice(criterion.grades).wording
        if ball.options.points[grade] > 0 and criterion not in map(criterion_of, note.marks):
            note.marks.append(grade)
    return f"note {dancer.name} : {', '.join(queue.wordings(note))}"
