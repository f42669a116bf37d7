"""New York City Public Schools: InfoHub's workbooks, and their copies on NYC Open Data.

A module for each kind of file says how to know it and read it. scan.py tells which kind a file is,
and assemble.py joins their rows.
"""
