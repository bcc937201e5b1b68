"""The moves of the trois attitudes: maîtrises, and an attitude with its manoeuvre."""
