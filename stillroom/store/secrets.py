"""Secrets that must outlive a restart."""

from sqlalchemy import insert, select

from stillroom.codes import new_secret
from stillroom.store.database import Database
from stillroom.store.tables import secrets


def cookie_secret(database: Database) -> str:
    with database.writing(alone=True) as connection:
        secret: str | None = connection.scalar(select(secrets.c.value).where(secrets.c.name == "cookies"))
        if secret is None:
            secret = new_secret()
            connection.execute(insert(secrets).values(name="cookies", value=secret))
        return secret
