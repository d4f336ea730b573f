"""Prints a site's rows and pages. It uses only SQL and addresses, so it runs under any release."""

import json
import sys

from shortmark.readiness import load_settings

load_settings()

from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402


def tables():
    """Each table's columns, each with its values in the order of the rows' keys."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table.startswith(("courses_", "grading_", "account_")):
                key = connection.introspection.get_primary_key_column(cursor, table)
                cursor.execute(f'SELECT * FROM "{table}" ORDER BY "{key}"')
                names, rows = [column[0] for column in cursor.description], cursor.fetchall()
                found[table] = {name: [as_text(row[at]) for row in rows] for at, name in enumerate(names)}
    return found


def as_text(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)


def page(session, path):
    client = Client(headers={"Host": "127.0.0.1"})
    client.cookies["sessionid"] = session
    response = client.get(path, follow=True)
    assert response.status_code == 200 and "sign-in" not in response.request["PATH_INFO"], path
    return response.content.decode("utf-8-sig")


if __name__ == "__main__":
    found = tables()
    pages = {name: page(*each) for name, each in json.loads(sys.argv[1]).items()}
    print(json.dumps({"found": found, "pages": pages, "left": tables()}))  # a page may note its visit
