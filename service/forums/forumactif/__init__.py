"""Playing on Forumactif, a hosted descendant of phpBB 2. Untried on a live board."""
