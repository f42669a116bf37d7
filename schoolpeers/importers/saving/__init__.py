"""Writing an import into a data folder, without losing what the newsroom has there."""
