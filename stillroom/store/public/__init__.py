"""All of the store that the participant's side may use. Nothing here returns an answer."""
