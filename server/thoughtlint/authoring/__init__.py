"""What serves authors of grammars and prompts, and is not on the path of a check."""
