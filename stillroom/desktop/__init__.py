"""Starting Stillroom with no terminal: its icon on the desktop, and saying what went wrong."""
