"""The service on HTTP, and the browser table's files. docs/http.md specifies it.

All that it must remember is in the store, so several may serve one game and any may be killed.
"""
