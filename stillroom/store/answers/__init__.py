"""Every table that holds answers: the box, where they wait unread, and what was released from it."""
