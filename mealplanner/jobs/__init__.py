"""Background work. Postgres holds the state; docs/architecture.md explains leases and fencing."""
