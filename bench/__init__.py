"""Times whole commands against the peers: see docs/speed.md."""
