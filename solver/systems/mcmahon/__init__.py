"""The `mcmahon` system: by ordered criteria, or by the weights of the `opengotha` preset."""
