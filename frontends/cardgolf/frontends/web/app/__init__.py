"""The offline app: the page, the service and the engine in a browser, with no server.

`building`, `runtime` and `packages` write its files. `device` and `thinking` run on Pyodide, in the
workers that the scripts in `shell` start.
"""
