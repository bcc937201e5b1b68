"""What stands in the place of a text that `heraut forget` has erased."""

ERASED = "[texte effacé]"
