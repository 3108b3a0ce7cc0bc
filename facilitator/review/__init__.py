"""The review, where a teacher reads and groups a room's answers."""
