"""From a problem and a submission to a result."""
