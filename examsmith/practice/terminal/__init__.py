"""Practice in a terminal. `drill` runs one problem after another, and `mock_exam` a timed paper.

Both print through `screen`, and read answers and commands through `keyboard`.
"""
