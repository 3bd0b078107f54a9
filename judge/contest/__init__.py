"""Hand-ins, standings and stored results."""
