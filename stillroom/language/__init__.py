"""What Stillroom knows of the languages that people answer in."""
