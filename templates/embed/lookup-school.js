{# A `SchoolResults`, for assets/lookup.js, which describes each plot in the reader's language. #}
{% import "figures/dots.html" as dots %}
window.lookupSchool={"id":{{ page.school_id | script_json }},"name":{{ page.name | script_json }},"place":{{ page.place | script_json }},"results":[
{%- for result, plot in zip(page.results, page.plots) %}
{{ [result, plot and dots.draw(plot, "")] | script_json }}{{ "," if not loop.last }}
{%- endfor %}]};
