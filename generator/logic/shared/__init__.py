"""What the logic kinds share: their banks, mistakes and figures."""
