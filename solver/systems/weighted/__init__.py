"""The `weighted` system: a Swiss whose criteria the organiser may reorder or trade."""
