"""Words for the herald's examples. The theme is quoted, since its gender is unknown."""

COSTUMES = (
    "Je viens en paon, et prie qu’on ne marche pas sur ma roue.",
    "Je porte du velours couleur de prune, fourré d’écureuil.",
    "Mon costume est celui de l’Hiver : toile blanche et givre d’argent.",
    "J’arrive en licorne ; gare aux lustres.",
    "Ma mise est mi-partie de gueules et d’or, à longues manches.",
    "Je parais en habit de pèlerinage, mais les coquilles sont de nacre.",
    "Je porte un masque de chouette et une cape de plumes grises.",
)

# A tirade, and the réplique that answers it.
EXCHANGES = (
    (
        "Depuis matines je tourne le mot {theme} dans ma tête, {you}, comme une clef qui cherche "
        "sa serrure. Sauriez-vous, d’aventure, quelle porte elle ouvre ?",
        "Celle du cellier, {you}, si j’en juge par votre pas. Mais tournez-la encore : je n’ai "
        "jamais vu chercher avec tant de grâce.",
    ),
    (
        "Un colporteur m’a juré que le mot {theme}, dit à l’oreille, guérit de tout sauf de "
        "l’amour. Faut-il que je vous le dise, {you}, ou est-il déjà trop tard ?",
        "Trop tard d’une révérence, {you}. Gardez le remède pour les musiciens, qui toussent, et "
        "laissez-moi mon mal.",
    ),
    (
        "Je voulais rimer sur {theme} un lai de trois cents vers ; vous avez souri, et les voilà "
        "tous à l’envers. Que me restera-t-il, {you}, à vous offrir ce soir ?",
        "Votre main, {you}, qui tient moins de place et s’apprend plus vite par cœur. Nous "
        "remettrons les vers à l’endroit demain.",
    ),
    (
        "Si le roi levait un impôt sur le mot {theme}, {you}, cette salle serait ruinée avant "
        "minuit. Paieriez-vous ma part, ou me laisseriez-vous mener au cachot ?",
        "Je vous y laisserais mener, {you}, pour le plaisir de vous porter des oranges et d’avoir "
        "enfin votre conversation pour moi.",
    ),
    (
        "On a brodé {theme} sur toutes les bannières, {you}, et nul ne lève les yeux pour le "
        "lire. Devinez-vous qui retient ainsi les regards de la salle ?",
        "Le sanglier du buffet, {you}, je le crains fort. Dansons de ce côté : nous aurons au "
        "moins notre part de sa gloire.",
    ),
)
