"""Requests to addresses that users give: `guard` checks one, and `session` is the only way to reach it."""
