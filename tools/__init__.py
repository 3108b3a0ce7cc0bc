"""Scripts for working on Stillroom. None is installed with it."""
