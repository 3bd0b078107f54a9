"""Scaffolds, imports and exports."""
