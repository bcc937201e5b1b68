"""The arbiter's web pages."""
