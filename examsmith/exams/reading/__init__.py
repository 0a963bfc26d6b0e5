"""The steps between a file's bytes and the table that a teacher sees in it. `exams.tables` puts them together."""
