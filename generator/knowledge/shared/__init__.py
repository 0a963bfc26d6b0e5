"""What the knowledge representation kinds share: rules, words and diagrams."""
