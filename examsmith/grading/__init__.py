"""From answers and a person's marks to a gradebook."""
