"""Languages as data: finding their tools, preparing a source, and building it."""
