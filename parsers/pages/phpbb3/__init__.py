"""The pages of phpBB 3.3, in prosilver and the styles derived from it, in any language."""
