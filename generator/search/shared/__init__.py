"""What the search kinds share: trees, graphs, puzzles and figures."""
