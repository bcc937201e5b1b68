"""The foire's vocabulary: what makes a post a stand, and its marks."""
