"""The accepted meals: which they are, how they come to be, and their feed."""
