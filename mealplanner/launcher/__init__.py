"""The command line, the home's own Postgres and Redis, and the supervisor."""
