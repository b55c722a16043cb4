"""Bringing recipes in from web pages and from the files of other apps."""
