"""Reads a student's text: the grammars, and the clean-up before them."""
