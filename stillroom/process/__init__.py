"""Running as a process: the engine, addresses, logs, upkeep and the worker for heavy jobs."""
