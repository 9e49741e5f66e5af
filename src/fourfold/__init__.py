"""Fourfold: course pages and reports about classification metrics."""
