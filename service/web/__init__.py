"""What the API and the console share: the guard, errors, logs and downloads."""
