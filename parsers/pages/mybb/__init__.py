"""The pages of MyBB 1.8, in both post layouts and in any language."""
