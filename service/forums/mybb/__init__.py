"""Playing on MyBB 1.8."""
