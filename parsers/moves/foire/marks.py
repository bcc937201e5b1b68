"""`ensemble 4, détail 3, chef-d'œuvre 8, expérience 4, rêve 3, confiance 2, …`"""

from parsers.moves.scores import ScoreReader

MASTERPIECE = "chef-d’œuvre"
MASTERPIECE_WORDS = r"chefs? ?(?:d ?)?oeuvres?"
# In `détail 1 : 3`, the first figure is part of the name.
_SECOND_DETAIL = r"(?:detail 2 [:=(] )?"

READER = ScoreReader(
    {
        "ensemble": r"(?:(?:vue|illustration) d )?ensemble|echoppe",
        "objet": rf"{_SECOND_DETAIL}objets?",
        MASTERPIECE: rf"{_SECOND_DETAIL}{MASTERPIECE_WORDS}",
        "détail": r"detail 1(?= (?:[:=] )?\d)|premier detail|detail",
        "expérience": "experience",
        "rêve": "reves?",
        "confiance": "confiance",
        "attestation": "attestations?",
        "éloquence": "eloquence",
    },
    out_of_ten=(MASTERPIECE,),
)
