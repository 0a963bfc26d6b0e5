"""The LTI 1.3 tool. What uses `connection` loads pylti1p3, so it is imported only where it is needed."""
