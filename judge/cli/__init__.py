"""The `judge` command. A command imports what it needs when it runs, so start-up stays quick."""
