"""Reading and arranging what a room said."""
