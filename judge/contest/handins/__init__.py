"""Finding what each contestant handed in. Whatever cannot be used is noted, never dropped."""
