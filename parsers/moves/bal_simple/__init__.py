"""The bal simplifié's vocabulary: invitations, the dames' choices, and its marks."""
