"""After the workshop: reading, arranging and exporting what a room said."""
