"""The sections of the site. Each has `pages(site)`: a map from paths to their renderers."""
