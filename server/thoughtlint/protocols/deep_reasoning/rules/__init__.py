"""The rules of `deep-reasoning`."""
