"""Answer types for numbers, arrays, counts and sizes."""
