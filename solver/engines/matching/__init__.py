"""Perfect matchings, narrowed one criterion at a time. Nothing here knows about chess."""
