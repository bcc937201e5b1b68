"""Words for the herald's examples. A theme is quoted, since its gender is unknown."""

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
