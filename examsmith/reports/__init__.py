"""The coverage table of an exam, and the report on its results."""
