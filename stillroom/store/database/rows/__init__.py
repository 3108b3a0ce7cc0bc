"""Reading and writing the rows that both sides use, inside a transaction that the caller holds."""
