"""The watcher and the server."""
