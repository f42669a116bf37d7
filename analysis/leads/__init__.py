"""Leads: the schools and districts that stand out this year, as places to start reporting."""
