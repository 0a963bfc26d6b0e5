"""Finds the answer among a student's labels, units, working and remarks: read first, compare afterwards.

`tokens` cuts the text into values and words, `statements` gives each value its label, and `choosing` says which of them
are the answer. None of them sees the key. An answer type only says what one of its values looks like.
"""
