"""What every other layer shares: points, scores, messages and caches."""
