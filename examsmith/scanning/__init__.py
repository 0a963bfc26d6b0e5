"""From a scanned file to what stands in each box of its pages. It knows pictures and layouts, but no keys or students.

Its libraries come with the `scan` extra, so other packages import its modules only where they use them.
"""
