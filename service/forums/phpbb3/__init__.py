"""The client for phpBB 3.3."""
