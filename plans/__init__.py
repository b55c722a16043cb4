"""Meal plans: making them and changing them."""
