"""The bal's vocabulary: roles, secret words, ornaments, marks and the arbiter's own commands."""
