"""Chronic absence by student group. Start at `study.py`."""
