"""Saving and restoring a whole installation. docs/deployment.md describes the file."""
