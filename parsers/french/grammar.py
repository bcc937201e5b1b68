"""The words of French that any game's reading rests on, folded. Capitals mark a verb in any form.

Nothing here knows a game. A word that is in no list is simply unknown, and never makes a move.
"""

from enum import auto

from parsers.french.labels import Label


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


MY, YOUR, HIS = _set("mon ma mes"), _set("ton ta tes votre vos"), _set("son sa ses")
DEFINITE, INDEFINITE = _set("le la les l"), _set("un une des")
DETERMINERS = (
    MY | YOUR | HIS | DEFINITE | INDEFINITE
    | _set("du au aux ce cet cette ces notre nos leur leurs chaque quel quelle quels quelles")
)  # fmt: skip
OF = _set("de d du des")
PREPOSITIONS = OF | _set(
    """a au aux en sur dans pour par vers avec chez contre sous devant derriere entre jusqu jusque
    aupres parmi depuis envers apres avant malgre selon comme"""
)
ME = MY | _set("je j me m moi mien mienne")
YOU = YOUR | _set("tu te toi vous")
SUBJECTS = _set("je j tu il elle on nous vous ils elles")
IT = _set("ce c ca cela ceci")
CLITICS = _set("ne n me m te t se s le la les l lui leur y en vous nous")
REFLEXIVES = _set("me m se s")
NEGATORS = _set("pas jamais nullement guere aucun aucune ni inutile")
# These deny only after `ne`.
WEAK_NEGATORS = _set("point plus rien personne nul nulle oncques")
DENYING = NEGATORS | WEAK_NEGATORS
QUESTION_WORDS = _set("comment pourquoi combien quand qui quoi quel quelle quels lequel laquelle")
TITLES = _set(
    """dame madame messire messir sire sieur damoiselle demoiselle mademoiselle damoiseau seigneur
    monseigneur monsieur maitre maitresse dom mme mlle melle mgr"""
)
RANKS = _set(
    """roi roy reine prince princesse duc duchesse comte comtesse vicomte vicomtesse baron baronne
    marquis marquise chevalier chevaliere"""
)
# What a story calls its hero, when it does not name him.
EPITHETS = (
    TITLES
    | RANKS
    | _set(
        """homme femme fille garcon jouvenceau jouvencelle donzelle gentilhomme guerrier guerriere
        combattant combattante cavalier cavaliere danseur danseuse bretteur bretteuse jouteur
        jouteuse vieillard gaillard colosse geant blonde brune rousse blond brun roux moine
        capitaine soudard veteran duelliste veuve"""
    )
)
COMPANIONS = _set(
    """ecuyer ecuyere page valet varlet servante suivante chambriere nourrice apprenti frere soeur
    pere mere oncle tante cousin cousine fils epoux epouse mari ami amie voisin voisine neveu niece
    filleul marraine parrain aieul enfant gamin gamine garde sergent heraut greffier clerc scribe
    prevot juge arbitre mire medecin cure pretre marchand marchande aubergiste tavernier badaud
    spectateur adversaire rival rivale ennemi partenaire autre voix quelqu inconnu inconnue
    bourgeois commere vieux vieille bouffon crieur huissier forgeron compagnon compagne"""
)
OPPONENTS = _set("adversaire rival rivale ennemi autre")
FEMININE = _set(
    """dame madame damoiselle demoiselle mademoiselle mme mlle reine princesse duchesse comtesse
    vicomtesse baronne marquise mere soeur la ma sa une cette"""
)
ADVERBS = _set(
    """donc alors aussi bien tres trop fort tout toute tous toutes encore deja enfin ici y juste
    seulement meme plutot toujours volontiers vite droit direct helas ensuite aussitot soudain
    maintenant ainsi cependant pourtant toutefois neanmoins certes moult icelieu ceans ci or lors
    adonc adoncques doncques desormais derechef assez peu plus si bas haut hein quoi sus abord
    dessus pt pts environ presque tant tantot egalement autant total totale"""
)
ADJECTIVES = _set(
    """beau bel belle bon bonne grand grande petit petite joli jolie vieux vieil vieille jeune
    noble gente gent doux douce cher chere humble brave fidele fier fiere pauvre propre nouveau
    nouvel nouvelle seul seule vrai vraie lourd lourde long longue large leger legere simple gros
    grosse superbe magnifique charmant charmante aimable tendre preux vaillant premier premiere
    dernier derniere meilleur meilleure solide fameux fameuse modeste sur sure unique
    plein pleine"""
)
# Nouns that are spelt as a verb of the lists below.
HOMOGRAPHS = _set(
    """porte lance danse marche place garde passe table pointe entree sortie reste compte reserve
    demande aide signe cause reve part mise note change offre essai poste tente livre partie
    envie doute souffle arme armee vue rire dit fait ete pouvoir devoir ferme tire couvert"""
)
NICETIES = _set(
    """bonjour bonsoir salut coucou hello cc bjr bsr slt re yo merci svp stp cordialement
    amicalement bises bisous voila voici ok oui ouais bon ben bah allez eh he ah oh ho euh heu hum
    hop lol mdr ptdr pardi oyez desole desolee dsl pardon oups soit finalement beaucoup heraut
    arbitre journee soiree nuit moi"""
)
# No character is sorry for a forfeit, or thanks those who run the game.
COURTESIES = _set(
    """desole desolee dsl navre navree pardon pardons excuse excuses regret merci bravo
    felicitations compliments orga"""
)

AUXILIARIES = _set("AVOIR ETRE")
# Before an infinitive, these leave it meant.
INTENT = _set(
    """ALLER VENIR REVENIR ACCOURIR VOULOIR SOUHAITER DESIRER AIMER DECIDER CHOISIR PREFERER DEVOIR
    FALLOIR COMPTER TENIR TENTER RETENTER ESSAYER TACHER CHERCHER ACCEPTER DAIGNER OSER PRIER
    PERMETTRE DEMANDER CONTRAINDRE OBLIGER FORCER RESOUDRE RESIGNER EMPRESSER HATER FINIR CONTINUER
    APPRETER PREPARER CONTENTER ENTREPRENDRE ORDONNER ENVOYER COURIR PROFITER VEILLER FAIRE
    DECLARER entends honneur plaisir joie regret
    ravi ravie heureux heureuse prete pret soin bonte"""
)
# And these, only thought of, feigned, or seen in another.
MUSING = _set(
    """HESITER SONGER FAILLIR MANQUER REFUSER CRAINDRE REDOUTER FEINDRE OUBLIER RENONCER REVER
    IMAGINER ENVISAGER REFLECHIR MENACER CONSEILLER PROMETTRE JURER REGRETTER EVITER EMPECHER
    RISQUER VOIR REGARDER OBSERVER ENTENDRE ECOUTER ATTENDRE DOUTER PARIER MIMER IMITER PRETENDRE
    semblant mine envie peur question idee"""
)
MOTION = _set(
    """ALLER VENIR REVENIR ARRIVER AVANCER APPROCHER ENTRER DIRIGER PRESENTER RENDRE ACCOURIR
    DESCENDRE TRAVERSER MARCHER PENCHER PRENDRE SAISIR AGENOUILLER"""
)
SPEECH = _set(
    """DIRE CRIER LANCER DEMANDER REPONDRE MURMURER SOUPIRER GEMIR HURLER CLAMER PROCLAMER DECLARER
    ANNONCER AJOUTER REPLIQUER RETORQUER SOUFFLER CHUCHOTER MARMONNER GROGNER GROMMELER BRAILLER
    EXCLAMER ECRIER LACHER JETER FAIRE REPRENDRE TONNER RUGIR BALBUTIER BREDOUILLER SUPPLIER
    GLISSER CONCLURE AVOUER PARLER RICANER PESTER BEUGLER PENSER SONGER"""
)
# What follows these is words that someone has, or might have, used.
CITING = _set(
    """ECRIRE TAPER POSTER RECOPIER COPIER LIRE RELIRE ENTENDRE SOUVENIR RAPPELER REVER IMAGINER
    REPETER IMITER RECITER DICTER CHANTER RACONTER CONTER PENSER SONGER SUFFIRE formule exemple ex
    modele format syntaxe regle souvenir lettre chanson conseil
    simulation brouillon"""
)
# Whoever does this in the same breath does not mean what he says.
JESTING = _set(
    "RIRE ESCLAFFER RAILLER MOQUER POUFFER GLOUSSER SINGER IMITER MINAUDER PLAISANTER TAQUINER"
    " SONGER PENSER moqueur moqueuse ironie imitation fausset"
)
# And whoever does this lends his voice to another.
MIMICKING = _set("SINGER IMITER CONTREFAIRE PARODIER MIMER")
DURATIONS = _set("an ans annee annees mois hiver hivers longtemps lustres")
REMEMBERING = _set("SOUVENIR RAPPELER REMEMORER REVOIR REVER REPENSER souvenir")
# What follows one of these is left behind, up to the `pour` or `contre` that replaces it.
DISCARDING = _set(
    "QUITTER REMPLACER TROQUER ECHANGER LAISSER DELAISSER DEDAIGNER ANNULER DECLINER OUBLIER FINIR"
)
# And these put a thing away, where it is one that is carried.
PUTTING_AWAY = _set(
    "RACCROCHER REPOSER DEPOSER RANGER ECARTER REPOUSSER OTER JETER CONFIER PRETER VENDRE PERDRE"
    " ABANDONNER RENDRE"
)
GIVING_UP = DISCARDING | PUTTING_AWAY
# Bidden with no one named, these are asked of whoever keeps the register.
CLERICAL = _set(
    "METTRE NOTER AJOUTER RAJOUTER ECRIRE COMPTER REMPLACER OUBLIER RETIRER ENLEVER CORRIGER"
)
# These hand a value to the slot that was named before them: `pour la mise, je mets 7`.
ASSIGNING = _set("AVOIR ETRE METTRE DIRE PRENDRE CHOISIR DONNER PROPOSER disons mettons")
# `que` after one of these leaves what follows asserted.
ASSERTING = _set("SAVOIR DECLARER ANNONCER PROCLAMER CONFIRMER INFORMER PREVENIR NOTER DECIDER")
OPINING = _set("PENSER CROIRE CRAINDRE")
IMPERSONAL = _set("FALLOIR SUFFIRE SEMBLER AGIR PLAIRE pleut pleuvait")
# A condition that holds one of these is good manners, and no real condition.
BY_YOUR_LEAVE = _set(
    """PLAIRE PERMETTRE VOULOIR DAIGNER CONSENTIR place possible tard oui coeur ABUSER TROMPER
    COMPRENDRE"""
)
EVERYDAY_VERBS = _set(
    """POUVOIR METTRE PORTER DONNER PASSER RESTER LAISSER CHANGER JOUER LEVER BAISSER TOURNER SORTIR
    PARTIR TOMBER POSER TROUVER MONTER SALUER SOURIRE RIRE TIRER POUSSER OUVRIR FERMER TENDRE
    SERRER SENTIR PARAITRE CONNAITRE ESPERER DANSER GAGNER PERDRE COMMENCER ARRETER QUITTER GARDER
    SUIVRE SERVIR MANGER OTER ENLEVER AIDER CHARGER COMPRENDRE APPELER SIGNER FIXER
    ESQUISSER ADRESSER OFFRIR DEPOSER PREPARER RESERVER TERMINER"""
)
# What belongs to the player and not to his character.
REAL_LIFE = _set(
    """irl rl week weekend we boulot taf internet connexion ordi pc wifi box vacances exam examen
    partiel POSTER post mp forum topic rp tirade replique dispo disponible empechement retard absent
    absente absence malade grippe hopital demenagement DEMENAGER travail desole desolee dsl joueur
    sante joueuse perso edit telephone lundi mardi mercredi jeudi vendredi samedi dimanche
    semaine"""
)
# As a phone writes them.
LETTERS = {"c": "c est", "g": "j ai"}
SHORTHANDS = {
    "pr": "pour", "ac": "avec", "ak": "avec", "avc": "avec", "ke": "que", "ki": "qui",
    "ds": "dans", "dan": "dans", "tt": "tout", "ver": "vers", "ms": "mais", "mé": "mais",
    "é": "et", "chui": "je suis", "chuis": "je suis", "jsuis": "je suis", "jsui": "je suis",
    "jme": "je me", "jle": "je le", "jla": "je la", "jte": "je te", "jlui": "je lui",
    "jai": "j ai", "jvais": "je vais", "jv": "je vais", "cest": "c est", "ya": "il y a",
    "pti": "petit", "ptit": "petit", "ptite": "petite", "plu": "plus", "pck": "parce que",
    "parske": "parce que", "kan": "quand", "qd": "quand", "mm": "meme", "vs": "vous",
    "moy": "moi", "luy": "lui", "com": "comme", "kom": "comme",
    "ptet": "peut etre", "ptetre": "peut etre", "jms": "jamais", "dc": "donc", "alor": "alors",
    "o": "au", "jmi": "je m y", "jmy": "je m y", "jy": "j y", "jen": "j en", "sui": "suis",
    "jfé": "je fais", "jfai": "je fais", "ossi": "aussi", "tjr": "toujours", "tjs": "toujours",
    "kil": "qu il", "ay": "ai", "nn": "non", "avé": "avec",
    "jdec": "je deconne", "jm": "j m", "icy": "ici", "invit": "invitation", "huy": "hui",
    "voicy": "voici", "ie": "je", "unze": "onze",
    "ceste": "cette", "fé": "fais", "vostre": "votre", "nostre": "notre",
}  # fmt: skip


class Marker(Label):
    """What a turn of phrase says of its clause, or of how that joins the one before."""

    AND = auto()
    OR = auto()
    BUT = auto()
    SO = auto()
    BECAUSE = auto()
    WHILE = auto()
    IF = auto()
    WHEN = auto()
    THAT = auto()
    LEST = auto()
    WHO = auto()
    INSTEAD = auto()
    WITHOUT = auto()
    IN_ORDER = auto()
    PAST = auto()
    LATER = auto()
    NOW = auto()
    DREAM = auto()
    MAYBE = auto()
    ASKS = auto()
    AMENDS = auto()
    RETRACTS = auto()
    IDLE = auto()


_A_TURN = "an/annee/fois/tour/passe/semaine/mois/round/echange/assaut/hiver/ete/bal/tournoi/joute"
MARKERS = {
    Marker.AND: "et|puis|ensuite|ainsi que/qu|tout en|apres avoir|apres quoi|avant de/d|non sans",
    Marker.OR: "ou|ou bien/alors|sinon|voire",
    Marker.BUT: "mais|pourtant|cependant|toutefois|en revanche|par contre",
    Marker.SO: "donc|alors|du coup|c est pourquoi|bref",
    Marker.BECAUSE: "car|parce/vu que/qu|puisque|puisqu|faute de/d|a cause|pour cause",
    Marker.WHILE: "tandis/pendant/cependant/alors/bien/apres que/qu|meme si/s|comme si/s"
    "|quitte a|dont|ce qui",
    Marker.IF: "si|s il/ils|au cas ou|en cas de/d|a moins/condition|au pire|tant que/qu|des que/qu",
    Marker.WHEN: "quand|lorsque|lorsqu|une fois que/qu",
    Marker.THAT: "que|qu|pourvu que/qu",
    Marker.LEST: "pour/afin/avant/sans que/qu|de peur|le jour ou",
    Marker.WHO: "qui|lequel|laquelle",
    Marker.INSTEAD: "au lieu|plutot que/qu|a la place de/d/du/des|et non|et non pas|non pas|sauf"
    "|face a/au|non plus|et non plus|tant pis pour",
    Marker.WITHOUT: "sans|ni",
    Marker.IN_ORDER: "afin de/d|histoire de/d",
    Marker.PAST: f"hier|autrefois|jadis|naguere|antan"
    f"|{_A_TURN} dernier/derniere/precedent/precedente"
    f"|{_A_TURN} d avant|an/annee/semaine/mois/hiver passe/passee|derniere/autre fois|dernier tour"
    "|a l epoque|tout a l heure|la veille|jeunesse|d habitude|d ordinaire|au debut"
    "|plus tot|auparavant|en ce temps",
    Marker.LATER: "demain|plus tard|bientot|prochain|prochaine|suivant|suivante|un jour|week end"
    "|lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|tout de suite apres",
    Marker.NOW: f"maintenant|aujourd hui|ce/cet/cette {_A_TURN}/coup/jour|pour l instant/heure"
    "|a present",
    Marker.DREAM: "mon/un/son/en/ses/mes reve/reves/songe/cauchemar|en pensee|mentalement"
    "|du regard|des yeux|a ta/votre/sa place|imaginons|supposons|admettons|par exemple",
    Marker.MAYBE: "peut etre|sans doute|probablement|eventuellement|surement|a priori|rarement"
    "|parfois|souvent|on verra",
    Marker.ASKS: "est ce|comment|pourquoi|combien",
    Marker.AMENDS: "non|nan|nenni|plutot|finalement|en fait|pardon|oups|correction|rectification"
    "|edit"
    "|je corrige/rectifie/change|reflexion faite|tout compte fait|tout bien reflechi/pese"
    "|je voulais dire|c est bien|a jour|en realite|au final|zut|mince"
    "|euh|heu|attendez|attends|attend|quoique|non pas|a la place"
    "|n importe quoi|nimporte quoi"
    "|que dis je|contrordre|je voulais ecrire|changement de programme|ps|c est l inverse",
    Marker.RETRACTS: "je/j plaisante/rigole/blague/deconne/plaisantais/rigolais/blaguais/taquine"
    "|une blague/plaisanterie/farce|pour rire|ou pas|y avez/as cru|vous y croyez|tu y crois"
    "|poisson d avril"
    "|oubliez|oublie ca/ce/tout|j annule ca|pas ca|se ravisa/ravise/ravisant|me ravise"
    "|y renonca/renonce"
    "|n en fit/fait rien|mais non|meme pas vrai|dans tes/vos reves|tu parles|plus jamais"
    "|certainement/surement pas|jamais de la vie|pas question|hors de question|que nenni"
    "|voila ce que/qu",
    Marker.IDLE: "s il vous/te plait|je vous en? prie|bien a vous|a bientot/demain|quand meme"
    "|tout de meme|bien sur/entendu|sans hesiter/hesitation/tarder/attendre/regret/faute/rancune"
    "|sans aucun doute|sans plus tarder/attendre|comme toujours/prevu/promis/convenu/d habitude"
    "|avec joie/plaisir|avec grand plaisir|de ce pas|a mon/son tour|pour moi|pour ma part|du tout"
    "|de bon coeur|d avance|a tous/toutes|tant pis/mieux|pourquoi pas|pas le choix|a nouveau"
    "|de mon/son cote|de cote|de nouveau|ce jour la|depuis hier|que d habitude"
    "|depuis lundi/mardi/mercredi/jeudi/vendredi/samedi/dimanche"
    "|tant que j/vous y suis/etes|ce soir|tout de suite|sur le champ|en tant que/qu|en qualite de"
    "|tour/passe en cours|rien que/qu|si si|pour vous servir|il n empeche que/qu"
    "|tant qu a faire|la nuit porte conseil",
}
