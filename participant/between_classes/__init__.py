"""A course's page, and the handout and recordings that people take home."""
