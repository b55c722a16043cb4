"""Importing a household's export into a new household. The file is trusted no more than a form is."""
