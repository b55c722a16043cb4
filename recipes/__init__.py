"""Recipes: the library, what is known about food, and where new recipes come from."""
