"""Everything that is saved: `public` for participants, `teacher` for facilitators, and `database` under both."""
