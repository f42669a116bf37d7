"""Downloading a publisher's files."""
