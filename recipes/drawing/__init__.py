"""A recipe with no photo gets a flat drawing of its own ingredients, seen from above."""
