"""Playing on phpBB 2, and on the engines that descend from it."""
