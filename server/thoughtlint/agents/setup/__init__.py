"""`thoughtlint init`: what a repository needs, worked out in full before any of it is written."""
