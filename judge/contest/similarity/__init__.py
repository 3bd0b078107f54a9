"""Finding programs that are unusually alike."""
