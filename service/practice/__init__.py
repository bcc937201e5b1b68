"""The practice forum, its simulated players, and the scenario runner."""
