"""Reads where IDs are defined and cited, and the checkboxes of tasks."""
