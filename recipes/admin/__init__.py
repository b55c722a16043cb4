from recipes.admin import recipes, teachings

__all__ = ["recipes", "teachings"]
