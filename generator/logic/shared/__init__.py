"""What the logic kinds share: the drawing of sentences, stories and clause sets, their mistakes, and their figures."""
