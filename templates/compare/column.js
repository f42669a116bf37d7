{# A script, since a page opened from disk cannot fetch. assets/compare.js reads it. #}
{% import "compare/cells.html" as column %}
{% set answer = page.absence.answer %}
window.columns[{{ answer.school_id | script_json }}]={{ {
  "name": answer.name,
  "sector": answer.sector,
  "cells": column.cells(page),
  "figure": column.figure(answer.name, page.chart) if page.chart else "",
} | script_json }};
