"""The facilitator's side: sign-in, library, console and review."""
