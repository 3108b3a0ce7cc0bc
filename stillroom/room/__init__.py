"""A room's state, schedule and commands. No I/O, no clock and no data files."""
