"""Stored events: sections, drafts, one table plan, and a log that can be undone."""
