"""What each route does: a plain function from a `Call` and a request to a reply."""
