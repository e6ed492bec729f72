"""The Theory page's experiments."""
