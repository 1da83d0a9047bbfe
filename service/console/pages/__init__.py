"""The console's pages. Each shows something and takes the forms that it shows."""
