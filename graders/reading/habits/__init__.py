"""Finds the answer among the labels, units, working and remarks that students habitually write around it.

Take "mean = 4, so the variance is 9.5 (divide by n)". It is read in three stages, none of which sees the key:

1. `tokens` cuts it into values and words, and gives each word a role from `words`: "mean" names something else, "so"
   leads to a result, and "variance" names the part that is asked.
2. `statements` groups the tokens, so that each value has its label: mean = 4, and variance = 9.5.
3. `choosing` says which statement is the answer, or raises `Undecided` if there are rivals.

An answer type only supplies a scanner, which knows what one of its values looks like. `numbers` has the scanner for
numbers, `listings` the one for names, and `formulas` the one for logic.
"""
