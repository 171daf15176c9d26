"""The rules that serve every grammar. A rule's docstring is its page."""
