"""What only a solver can tell an arbiter: compare, explain, repair, causes and look-ahead."""
