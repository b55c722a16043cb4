"""The foods and words that we know, and how they are looked up."""
