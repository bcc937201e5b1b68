import re

import pytest

from service.hints.examiner import examine
from service.rules.core.marks import Specimen


@pytest.mark.parametrize(
    "marked",
    [
        "Il <eût> été dommage que nous ne <dansassions> point.",
        "Je voudrais que vous <sussiez> tout, et qu’il <valsât> moins.",
        "Il fallait qu'il <dansat> et qu'elle <vînt>.",
        "<Fût>-il roi, je refuse. <Puissé>-je vous plaire !",
        "<Puisse> le ciel vous entendre, et Dieu vous <bénisse>.",
        "Dieu <soit> loué, bien que je <sois> las.",
        "Il faut que tu <danses>. Je sais bien que tu danses mal.",
        "Je crains que vous ne me <marchiez> sur les pieds.",
        "Je savais que vous marchiez vite et que nous faisions erreur.",
        "Il faut que nous <fassions> la paix et que je <sorte>.",
        "Que la fête <commence> ! Que tu danses bien ! Que la dame pense-t-elle ?",
        "Il est plus heureux qu’il ne pense.",
        "Je crois que la sorte de gens qui a la voie libre vient de Vienne.",
        "Soit, dansons, soit la pavane, soit le branle. Eh bien soit !",
        "Soyez la bienvenue, ayez confiance et veuillez me suivre.",
        "Ce fût un plaisir, il eût un sourire.",
        "Je vois que le fût est vide, et qu’il plaît à qui le connaît.",
        "Je pense que tu as raison mais je voie mal et il ait tard.",
        "Je sais que Jean Ferrat finit quand ils finissent.",
    ],
)
def test_only_subjunctives_are_highlighted(marked):
    text = re.sub("[<>]", "", marked)
    found = examine(Specimen(text)).subjunctive
    assert [passage.of(text) for passage in found] == re.findall("<(.*?)>", marked)
