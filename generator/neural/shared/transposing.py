"""The mistake of taking a matrix's columns for its rows, which several kinds look for.

Only a square matrix can be misread so. With any other, the student would see that the sizes do not fit.
"""

from generator.fields import Model
from generator.matrices import Matrix


def transposed_if_square(matrix: Matrix) -> Matrix:
    return matrix.T if len(matrix) == len(matrix[0]) else matrix


def transposed_fields(model: Model, *names: str) -> dict[str, object]:
    """Return the model's matrices of these names as they are misread, leaving out those that it does not have."""
    return {name: transposed_if_square(getattr(model, name)) for name in names if getattr(model, name)}
