"""Runs a command under limits and reports the facts of how it ended."""
