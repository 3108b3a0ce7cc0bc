"""Connections, tables, migrations, backups and the files beside the database."""
