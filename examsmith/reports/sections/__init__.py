"""The words and tables of a report, one module a section."""
