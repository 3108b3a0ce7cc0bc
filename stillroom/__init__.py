"""What the facilitator's and the participant's sides share."""
