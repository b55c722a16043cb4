"""Places that shopping can be sent to.

Each back end is one file with a `BackEnd` (see `interface.py`): it lists the lists, creates one and sends
items. `accounts` keeps a household's logins, and `directory` finds its lists. `sending` delivers lines so
that a repeat adds nothing, and `syncing` does that for a whole shopping list and brings ticks back.
"""
