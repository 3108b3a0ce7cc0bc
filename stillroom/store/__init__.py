"""The database: its tables and migrations, and the box where answers wait unread."""
