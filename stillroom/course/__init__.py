"""The rules of a course: its classes, what goes home, and its statistics. No I/O."""
