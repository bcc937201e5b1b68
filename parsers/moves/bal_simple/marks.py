"""`poésie 4, humour 2, époque 3, aisance 5, imitation`"""

from parsers.moves.scores import ScoreReader

IMITATION = "imitation"
READER = ScoreReader(
    {
        "poésie": "poesies?",
        "humour": "humour",
        "époque": "(?:(?:mots?|vocabulaire|langage) (?:d|de l) )?epoques?",
        "aisance": "aisance",
        IMITATION: "imitations?",
    },
    flags=(IMITATION,),
)
