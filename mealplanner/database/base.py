"""Django's Postgres backend, with a pool that gets over a restart at once."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        """A connection that has just answered.

        The pool's own check sleeps 1, 2, 4… seconds after each dead connection, so after a restart
        five of them are enough to fail a request. Here they are thrown out without a pause.
        """
        pool: ConnectionPool = self.pool  # type: ignore[attr-defined]
        for _ in range(pool.max_size if pool else 0):
            connection = super().get_new_connection(conn_params)
            try:
                pool.check_connection(connection)
            except psycopg.Error:
                connection.close()
                pool.putconn(connection)
            else:
                return connection
        return super().get_new_connection(conn_params)
