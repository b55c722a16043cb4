from recipes.admin import recipes

__all__ = ["recipes"]
