"""The statistics: DataFrames in, DataFrames out, a module per measure."""
