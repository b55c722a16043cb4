"""One module for each app whose export is read."""
