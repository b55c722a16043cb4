"""Change a plan by talking about it."""
