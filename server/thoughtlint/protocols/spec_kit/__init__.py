"""What a Spec Kit plan says beyond its IDs: open questions, and counts of its tasks."""
