"""Django's Postgres backend, with a pool that households share, and that gets over a restart at once."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool

from mealplanner.database.shares import Share, share_of


class DatabaseWrapper(base.DatabaseWrapper):
    """Each thread has its own."""

    _share: Share | None = None
    _is_counted = False

    def count_against(self, household_id: int | None) -> None:
        """From now on this thread's connection is one of that household's share, or with None nobody's."""
        share = None if household_id is None else share_of(household_id)
        if share is self._share:
            return
        self._stop_counting()
        self._share = share
        if self._share and self.connection is not None:
            self._is_counted = self._share.take_if_free()
            if not (self._is_counted or self.in_atomic_block):
                self.close()

    def connect(self) -> None:
        if self._share and not self._is_counted:
            self._share.take()
            self._is_counted = True
        super().connect()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._stop_counting()

    def _stop_counting(self) -> None:
        if self._share and self._is_counted:
            self._share.give_back()
        self._is_counted = False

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
