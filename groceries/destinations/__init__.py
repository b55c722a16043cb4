"""Places that shopping can be sent to.

Each back end is one file with a `BackEnd` (see `interface.py`): it lists the lists, creates one and sends
items. `accounts` keeps a household's logins, and `directory` finds its lists. `sending` delivers lines so
that a repeat adds nothing. `syncing` runs the jobs for a whole shopping list: `ticks` brings ticks back, and
`matching` works out which tasks to add, reword and delete.
"""
