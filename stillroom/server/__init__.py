"""Serving: the engine, addresses, logs, upkeep, sockets and Flask plumbing."""
