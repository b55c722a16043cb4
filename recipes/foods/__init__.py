"""What a line of a recipe is, and who may eat it. No Django here."""
