"""Where points come from: generators, bundled sets and users' tables."""
