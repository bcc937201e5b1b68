"""What every game stands on: the record, the referee, waits, questions, undo, dice, notices."""
