"""What an answer is worth.

`marking.py` marks a whole problem, with the help of `follow_through.py`. Everything that depends on the type of an
answer is in that type's home, one module under `numeric/`, `selection/`, `search/`, `logic/` or `bank/`. A home ends
with an `AnswerType` (`answer_type.py`), and `registry.py` lists them all.
"""
