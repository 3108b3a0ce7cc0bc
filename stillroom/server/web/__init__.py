"""Flask plumbing that both sides share: headers, errors, static files, proxies and join links."""
