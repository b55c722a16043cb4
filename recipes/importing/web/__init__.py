"""Fetching a web page, and finding the recipe in it."""
