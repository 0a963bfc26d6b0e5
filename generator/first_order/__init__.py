"""First-order logic: syntax, clause form, unification, resolution and models."""
