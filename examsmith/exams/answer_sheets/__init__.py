"""The answer sheet that can be scanned: where its boxes stand, what its codes say, and how it is drawn."""
