"""The statistics: DataFrames in, DataFrames out, a module per measure.

A process that only reads results should not spend a second importing what made them. So
scikit-learn is imported inside the functions that use it, and `import scipy` loads each of its
parts on first use.
"""
