"""Hard rules, criteria and callers' expressions, and the round's model that collects them."""
