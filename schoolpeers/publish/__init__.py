"""From the map of a site to a folder of files, or to a browser."""
