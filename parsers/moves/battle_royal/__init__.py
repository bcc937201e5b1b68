"""The grammar of Battle Royal: cards, orders, and the naming of the winner."""
