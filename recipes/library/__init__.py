"""A household's recipes: editing, rating, storing what is computed, and search."""
