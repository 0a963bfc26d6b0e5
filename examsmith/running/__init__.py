"""What any long job needs while it runs: progress, notices and more processes."""
