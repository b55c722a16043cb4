"""Reading a title or a method."""
