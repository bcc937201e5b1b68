"""French as role-players write it: from a message to its clauses, and the slots that they fill."""
