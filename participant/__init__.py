"""The participant's side: joining, the phone, and sending answers. It cannot read the box."""
