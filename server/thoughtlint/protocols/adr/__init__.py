"""Numbered decision records in Nygard's form."""
