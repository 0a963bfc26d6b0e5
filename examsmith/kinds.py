"""What a plug-in needs to declare a kind."""

from pydantic import Field, model_validator

from generator.answers.numeric import Count, Numbers, Size, Volume
from generator.answers.search import Labels
from generator.answers.selection import Choice, Decision, Subset, Terms
from generator.errors import InputError, NotApplicable
from generator.fields import Decimals, MatrixField, Model, Number, TextField, VectorField
from generator.figures import Caption, Figure, Line, Shape
from generator.kind import Mistake, misread
from generator.matrices import Matrix, Vector, dot, matmul, random_matrix, random_vector, total, transpose
from generator.real import Real, exp, ln, sqrt
from generator.text import Text
from generator.work import Work

__all__ = [
    "Caption", "Choice", "Count", "Decimals", "Decision", "Field", "Figure", "InputError", "Labels", "Line", "Matrix",
    "MatrixField", "Mistake", "Model", "NotApplicable", "Number", "Numbers", "Real", "Shape", "Size", "Subset", "Terms",
    "Text", "TextField", "Vector", "VectorField", "Volume", "Work", "dot", "exp", "ln", "matmul", "misread",
    "model_validator", "random_matrix", "random_vector", "sqrt", "total", "transpose",
]  # fmt: skip
