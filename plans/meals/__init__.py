"""Who eats each meal, what may be served there, and how a week is shown."""
