"""Practice in a terminal: the screen, the keyboard, a run of problems, and a mock exam."""
