"""What each route does: a plain function from a `Call` to its reply, run on a thread."""
