"""The application, put together from every layer that has routes, and the processes that serve it."""
