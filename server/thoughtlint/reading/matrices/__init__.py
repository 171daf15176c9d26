"""Weighted scoring tables."""
