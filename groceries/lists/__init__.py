"""Shopping lists and their items."""
