"""The rules of `thought-protocol`."""
