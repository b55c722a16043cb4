"""Reading an ingredient line."""
