"""The HTTP layer: routes, scheduling, caching and headers. No mathematics."""
