"""Answer types that select from a problem's own names or words."""
