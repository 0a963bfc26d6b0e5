"""First-order logic, as the logic problems and their graders need it.

Start with `syntax`, which defines terms, formulas and clauses. `parsing` and `printing` turn them from and into text.
The textbook's algorithms are in `unify`, `cnf`, `inference` and `prover`. `semantics` decides what entails what.
"""
