"""Answer types for formulas, unifiers, clauses and proofs."""
