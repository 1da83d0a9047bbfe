"""The database: SQLite or PostgreSQL, on the same code."""
