"""Default marks for a part that is marked item by item, such as the cells of a matrix or the steps of a search."""


def marks_for(items: int, about: int) -> int:
    """Return whole marks near `about` that give each of so many items half a mark, or a multiple of that.

    For about 8 marks, four cells get 8 and nine cells get 9. Where that would more than double the marks, they stay
    as they are.
    """
    least = items // 2 if items % 2 == 0 else items
    if not 0 < least <= 2 * about:
        return about
    return least * max(1, round(about / least))
