"""Spreadsheets: CSV and xlsx files become sheets of text, and sheets become recipes."""
