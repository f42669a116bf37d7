"""Recipes: TOML files that say how a publisher's untouched files become a data folder.

finding.py tells which sheet is which table; rows.py and facts.py read it; gathering.py makes one
set of figures of a table's sheets; and assemble.py turns those into the folder's tables.
"""
