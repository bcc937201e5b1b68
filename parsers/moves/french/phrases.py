"""Turns of phrase that several grammars are built on."""

JE = r"(?:je|j)"
FIRST_PERSON = frozenset({"je", "j"})
WISH = (
    r"(?:vien[st]|venu|venue|vin[st]|veux|voudrais?|souhaite\w*|desire\w*|aimerais?|vais|tiens a"
    r"|decide d?e?|compte|dois|prefere|(?:contrainte?|obligee?) d?e?|suis la pour)"
)
THE_GAME = (
    r"(?:(?:la|le|l|ce|cet|cette|ces|votre|vos|notre) )?(?:\w+ )?"
    r"(?:joutes?|tournoi|bal|danse|jeux?|partie|duel|combat|concours|competition|lices?|epreuve"
    r"|fetes?|festivites?|foire|bataille|match|rencontre|course|aventure)"
)
POLITENESS = (
    r"bonjour|bonsoir|salut|coucou|hello|merci|beaucoup|d avance|svp|stp|s il (?:vous|te) plait"
    r"|cordialement|amicalement|bien a vous|bonne (?:journee|soiree|nuit)|a bientot|a vous"
    r"|(?:cher |messire |mon bon |le )?heraut|messire|cher|a tous|voila|ok"
)
