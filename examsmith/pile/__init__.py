"""An exam's pile of scanned scripts: its pages, what is read in their boxes, and what markers make of them."""
