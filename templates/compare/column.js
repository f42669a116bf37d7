{# A script, since a page opened from disk cannot fetch. assets/compare.js reads it. #}
{% import "compare/cells.html" as column %}
window.columns[{{ page.answer.school_id | script_json }}]={{ {
  "name": page.answer.name,
  "sector": page.answer.sector,
  "cells": column.cells(page),
  "figure": column.figure(page.answer.name, page.chart) if page.chart else "",
} | script_json }};
