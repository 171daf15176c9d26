"""What a phase's body holds, in any format: its fields, lists and marks."""
