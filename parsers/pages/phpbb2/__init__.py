"""The pages of phpBB 2, in French or English, by the markup that its themes keep."""
