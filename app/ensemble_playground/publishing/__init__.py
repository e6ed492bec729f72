"""The real page on recorded answers, for where there is no server. static/js/published/ is the other end."""
