"""The `pairwright` command. Modules here import the product only when a command runs."""
