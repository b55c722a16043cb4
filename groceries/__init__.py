"""Shopping lists, and where they can be sent."""
