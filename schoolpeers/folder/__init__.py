"""Reading and checking a data folder."""
