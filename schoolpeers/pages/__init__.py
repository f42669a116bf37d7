"""The sections of the site. Each has `pages(site)`, which maps paths to what makes their views."""
