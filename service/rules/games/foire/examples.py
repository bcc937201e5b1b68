"""Stands: shown in refusals and help, and put up by simulated artisans."""

from random import Random

from service.rules.core.waits import Example
from service.rules.games.foire.state import MOST_IMAGES

# By the folder of their images.
_PITCHES = {
    "coutellerie": "Mon échoppe : Au Fil du Rasoir\nCouteaux, forces et tranchets, en fer des "
    "Pyrénées replié douze fois sur l’enclume. Mon grand-père en vendit un au bourreau de Tours, "
    "qui n’a jamais eu de réclamation.",
    "verrerie": "Mon stand : La Bulle d’Or\nHanaps et fioles soufflés à la cendre de fougère, "
    "selon un secret sorti de Venise dans une botte. Si légers qu’il faut les remplir pour "
    "qu’ils restent sur la table !",
    "ruches": "Mon échoppe : Le Rucher des Moines\nMiel de châtaignier, cierges de cire vierge et "
    "hydromel de trois hivers. L’abbé nous a primés deux fois, et ne se souvient que de la "
    "première.",
    "lutherie": "Mon stand : À la Vielle Amoureuse\nRebecs et luths en érable des Carpates, séché "
    "sept ans sous mon propre lit. Un sourd de Cahors a pleuré de les entendre ; il y a des "
    "témoins.",
    "cuirs": "Mon échoppe : Le Pied Léger\nHouseaux et poulaines en cuir de Cordoue, tanné à "
    "l’écorce et cousu de lin poissé. Une paire est allée trois fois à Compostelle, dont une "
    "sans son pèlerin.",
    "enluminure": "Mon stand : L’Azur et l’Or\nLivres d’heures sur vélin, au lapis venu de Perse "
    "à dos de mule. Chaque escargot des marges est peint d’après nature, ce qui explique les "
    "délais.",
    "parfums": "Mon échoppe : Les Sept Senteurs\nEau de rose d’Ispahan et pommes d’ambre, passées "
    "trois fois à l’alambic de cuivre. Une goutte, et votre voisin de sermon vous pardonne tout.",
}
# The herald's own posts show no address, not even one made up.


def stand(member: int, pick: Random) -> Example:
    """By the member's number, so that neighbours ply different trades."""
    trade, pitch = list(_PITCHES.items())[member % len(_PITCHES)]
    shown = pick.choice((1, 2, MOST_IMAGES, MOST_IMAGES, MOST_IMAGES))
    lines = [f"[img]https://images.example/{trade}/{n + 1}.jpg[/img]" for n in range(shown)]
    if shown == MOST_IMAGES and pick.random() < 0.5:
        lines.append("(chef-d’œuvre)")
    text = "\n".join([pitch, *lines])
    return Example("Pour dresser votre stand", text, private=False)
