"""What Stillroom knows of languages: those that it speaks, and those that people answer in."""
