"""The store's tables. Each entry takes a store from one version to the next, so none may ever be edited."""

MIGRATIONS = [
    [
        """CREATE TABLE datasets (
            id TEXT PRIMARY KEY, shared_at TEXT NOT NULL, row_count INTEGER NOT NULL, content BLOB NOT NULL
        )"""
    ],
    [
        # `key` and `token` are hashes. `activity` is a poll that covers the lesson's own.
        """CREATE TABLE classes (
            code TEXT PRIMARY KEY, key BLOB NOT NULL, expires_at REAL NOT NULL,
            revision INTEGER NOT NULL DEFAULT 0, link TEXT NOT NULL DEFAULT '',
            lesson TEXT NOT NULL DEFAULT '', stage INTEGER NOT NULL DEFAULT 1,
            free INTEGER NOT NULL DEFAULT 0, ended INTEGER NOT NULL DEFAULT 0,
            lesson_poll INTEGER, activity INTEGER
        )""",
        """CREATE TABLE seats (
            class TEXT, token BLOB, number INTEGER NOT NULL, PRIMARY KEY (class, token)
        ) WITHOUT ROWID""",
        """CREATE TABLE polls (
            class TEXT, number INTEGER, content TEXT NOT NULL, revealed INTEGER NOT NULL,
            PRIMARY KEY (class, number)
        )""",
        """CREATE TABLE answers (
            class TEXT, poll INTEGER, seat INTEGER, answer TEXT NOT NULL, PRIMARY KEY (class, poll, seat)
        ) WITHOUT ROWID""",
        # A class's trees, kept under a hash of their content for the links that name them.
        "CREATE TABLE crowds (id TEXT PRIMARY KEY, shared_at TEXT NOT NULL, content BLOB NOT NULL)",
    ],
]
