"""Throwaway databases in the PostgreSQL cluster that NODICE_TEST_POSTGRES names."""

import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from sqlalchemy import make_url

CLUSTER = os.environ.get("NODICE_TEST_POSTGRES")


def administer(statement, *parameters):
    with psycopg.connect(CLUSTER, autocommit=True) as connection:
        connection.execute(statement, parameters or None)


def variables(url):
    """What PostgreSQL's own commands need to reach the database at `url`."""
    with psycopg.connect(url) as connection:
        info = connection.info
        found = {"HOST": info.host, "PORT": info.port, "USER": info.user, "DATABASE": info.dbname}
        return {f"PG{name}": str(value) for name, value in found.items()} | {
            "PGPASSWORD": info.password or ""
        }


@contextmanager
def new_database(options=""):
    """The URL of an empty database."""
    if not CLUSTER:
        pytest.skip("set NODICE_TEST_POSTGRES to the URL of a PostgreSQL cluster")
    name = f"nodice_test_{secrets.token_hex(6)}"
    administer(f"CREATE DATABASE {name} {options}")
    try:
        yield make_url(CLUSTER).set(database=name).render_as_string(hide_password=False)
    finally:
        administer(f"DROP DATABASE {name} WITH (FORCE)")
