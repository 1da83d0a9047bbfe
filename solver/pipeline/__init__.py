"""From a position to the answer: model, engine, colours and tables, check."""
