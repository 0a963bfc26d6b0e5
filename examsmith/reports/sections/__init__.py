"""The words and tables of a report, with a module for each section.

A module's `section` returns its part of the document. Its `findings` are the sentences that it adds to the summary
on the first page.
"""
