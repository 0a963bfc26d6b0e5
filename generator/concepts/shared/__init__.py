"""How bank questions are chosen for a paper."""
