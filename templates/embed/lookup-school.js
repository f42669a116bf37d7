{# A `SchoolResults`, for assets/lookup.js, which describes each plot in the reader's language. #}
window.lookupSchool={"id":{{ page.school_id | script_json }},"name":{{ page.name | script_json }},"place":{{ page.place | script_json }},"results":[
{%- for result, plot in zip(page.results, page.plots) %}
{{ [result, plot and plot | drawn("")] | script_json }}{{ "," if not loop.last }}
{%- endfor %}]};
