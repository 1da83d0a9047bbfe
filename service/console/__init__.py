"""The arbiter's console: pages rendered on the server, over the operations of the API."""
