"""From a view to the text of its file: Jinja, Markdown and CSV."""
