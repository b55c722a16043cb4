"""The numbers in a method, for other servings and in other units."""
