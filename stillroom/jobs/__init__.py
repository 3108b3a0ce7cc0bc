"""Long work that must not hold up a room: the worker, and progress for the pages that wait."""
