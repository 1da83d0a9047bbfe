"""The command line, the HTTP API, the store, jobs and the console."""
