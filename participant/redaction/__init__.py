"""Taking contact details and people's names out of an answer, before it is stored."""
