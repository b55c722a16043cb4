"""Conventions shared by every page and API route."""
