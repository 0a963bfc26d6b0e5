"""What concerns the running program and not the exam: progress, notices, processes and imports."""
