"""The pairing systems. Each states its round."""
