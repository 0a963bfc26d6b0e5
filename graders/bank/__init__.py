"""Answer types for the questions of a bank."""
