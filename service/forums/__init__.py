"""The only code that speaks HTTP: one client per engine behind one interface."""
