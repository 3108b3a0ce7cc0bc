"""Socket.IO: who is in each room, and getting snapshots to their screens."""
