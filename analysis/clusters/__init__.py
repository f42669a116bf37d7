"""Clusters of schools by who attends them, followed from year to year."""
