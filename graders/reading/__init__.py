"""Reads what a student typed: numbers and arrays, names of nodes, and the words around them.

The answer types share these readers. A reader never sees the key, and never guesses: if the text could mean two things,
it raises `Undecided`, and the answer goes to a person for review.
"""
