"""A teacher's jobs from start to finish: generate, update, grade, set the make-up."""
