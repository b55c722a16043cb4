"""Recipes on paper: photos and PDFs of cookbook pages and cards."""
