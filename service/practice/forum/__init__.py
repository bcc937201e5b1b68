"""A small forum of our own that speaks the dialect of phpBB 3.3, for demos and tests."""
