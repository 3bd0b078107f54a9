"""A live contest in the browser."""
