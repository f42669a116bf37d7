{# A `SchoolResults`, for assets/lookup.js, which describes each plot in the reader's language. #}
{% import "figures/dots.html" as dots %}
window.lookupSchool={"id":{{ page.school_id | tojson }},"name":{{ page.name | tojson }},"place":{{ page.place | tojson }},"results":[
{%- for result, plot in zip(page.results, page.plots) %}
{{ [result, plot and dots.draw(plot, "")] | tojson }}{{ "," if not loop.last }}
{%- endfor %}]};
