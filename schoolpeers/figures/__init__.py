"""The kinds of chart. Each is drawn in one place: here, and in its macro in templates/figures."""
