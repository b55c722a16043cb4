"""Exporting, importing and deleting all that a household has. It spans every app, and so sits above them."""
