"""The rules of `sequential-thinking`."""
