"""The part of the store that only a signed-in facilitator reaches."""
