"""Reports that are more than a table: their parts, their plots, and the reports themselves."""
