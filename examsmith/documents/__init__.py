"""Turns Markdown with TeX math into pages: PDF, LaTeX, HTML, Markdown, Word and terminal text.

`pages` says what stands on a page, whatever the format. Each format has a `Writer` for the Markdown, and a template
under templates/ for the layout. `formats` and `word` put the two together.
"""
