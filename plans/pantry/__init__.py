"""What is in the kitchen. Keeping it up is optional: everything works with an empty pantry."""
