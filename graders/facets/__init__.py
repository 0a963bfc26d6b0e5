"""The plain data that an answer type's facets return, and the helpers that several types use to make it.

`examsmith/` knows only this vocabulary: it draws a `Control`, a `Form`, a `Rule` or a `Cell` without asking what type
of answer it came from.
"""
