"""The bal's vocabulary: secret words, ornaments, marks and the arbiter's own commands."""
