"""Making and checking recordings. Only `outline` and `jobs` run outside the worker."""
