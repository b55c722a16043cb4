"""Requests that are undone afterwards, so that each meets the same households."""

import asyncio
import copy
import io
import json
import re
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass

from django.apps import apps
from django.db import connection, transaction

_WRITE = re.compile(r'\s*(?:INSERT INTO|UPDATE|DELETE FROM) "?(\w+)')


@dataclass(frozen=True)
class Outcome:
    status: int
    location: str
    text: str
    written: frozenset[str]  # The tables in which rows changed.

    @property
    def gist(self):
        """Without what differs from one request to the next: ids, form keys and CSRF tokens."""
        return self.status, self.written, re.sub(r'value="\w{32,}"|\w{64}|\d+', "", self.location + self.text)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        connection.check_constraints()
        transaction.set_rollback(True)


def visit(client, method, path, body=None, *, headers=None, follow=True):
    """JSON to the API; a form to a page, and on to where that leads. The client's cookies are put back."""
    written, cookies = set(), copy.deepcopy(client.cookies)

    def note_writes(execute, sql, params, many, context):
        if sql.startswith("SET TRANSACTION"):
            return None  # An export asks for a snapshot, which a transaction under way cannot take.
        result = execute(sql, params, many, context)
        if (table := _WRITE.match(sql)) and context["cursor"].rowcount:
            written.add(table[1])
        return result

    headers = {"Prefer": "wait=0"} | (headers or {})
    with connection.execute_wrapper(note_writes):
        if method == "POST" and not path.startswith("/api/"):
            answer = client.post(path, body, headers=headers, follow=follow)
        else:
            sent = "" if body is None else json.dumps(body)
            answer = client.generic(method, path, sent, "application/json", headers=headers)
        text = text_of(answer)
    client.cookies = cookies
    hops = getattr(answer, "redirect_chain", None)
    location = hops[0][0] if hops else answer.get("Location", "")
    return Outcome(answer.status_code, location, text, frozenset(written))


def text_of(answer):
    """Streams are read to their end, and archives unpacked."""

    async def read():
        return b"".join([part async for part in answer.streaming_content])

    if not answer.streaming:
        content = answer.content
    else:
        content = asyncio.run(asyncio.wait_for(read(), 30)) if answer.is_async else answer.getvalue()
    return _unpacked(content).decode(errors="replace")


def _unpacked(content):
    if not content.startswith(b"PK\x03\x04"):
        return content
    archive = zipfile.ZipFile(io.BytesIO(content))
    return b"\n".join(name.encode() + _unpacked(archive.read(name)) for name in archive.namelist())


def all_keys():
    return {model: set(model._base_manager.values_list("pk", flat=True)) for model in apps.get_models()}


class Belongings:
    """The rows made since `earlier`, and any row that comes to point at one of them."""

    def __init__(self, earlier):
        keys = {model: list(now - earlier[model]) for model, now in all_keys().items()}
        selects, self._values = [], []
        for model in keys:
            columns = {model._meta.pk.column: keys[model]} | {
                field.column: keys[field.related_model] for field in model._meta.fields if field.is_relation
            }
            if columns := {column: values for column, values in columns.items() if values}:
                where = " OR ".join(f'"{column}" = ANY(%s)' for column in columns)
                table = model._meta.db_table
                selects.append(f"SELECT '{table}', md5(t::text) FROM {table} t WHERE {where}")
                self._values += columns.values()
        self._query = " UNION ALL ".join(selects)

    def note(self):
        self._noted = self._rows()

    def changed_tables(self):
        return {table for table, _ in self._rows() ^ self._noted}

    def _rows(self):
        with connection.cursor() as cursor:
            cursor.execute(self._query, self._values)
            return set(cursor.fetchall())
