from recipes.admin import recipes, roles, teachings

__all__ = ["recipes", "roles", "teachings"]
