"""Reads what a teacher brings: banks of questions and logic patterns, their pictures, and templates.

Start at `reading.BankReader`. It reads a bank in YAML itself, and one in a spreadsheet through `spreadsheet` (the
columns) and `question_rows` (one row). `keys` finds out whether a question's key has been corrected in its bank since
the exam was printed.
"""
