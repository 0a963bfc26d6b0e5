"""An exam before it is marked: its blueprint, its students, its papers, and how they are printed."""
