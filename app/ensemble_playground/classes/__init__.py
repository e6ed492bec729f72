"""A live class: what its teacher shows and asks, and what its phones answer. All of it is in the store."""
