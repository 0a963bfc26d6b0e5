"""Answer types for search trees, graphs and puzzles."""
