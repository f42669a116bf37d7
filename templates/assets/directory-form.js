// All schools: the controls. Each table has its own, and each is named as it is in the address.
(() => {
  const { make } = schoolpeers;
  const { sortsOf, mapsOf, limitName } = allSchools;
  const PLACES = ["region", "district"];
  const form = document.getElementById("filters");
  const byId = (id) => document.getElementById(id);

  const fill = (menu, labels, value) => {
    menu.replaceChildren(...labels.map(([own, words]) => new Option(words, own)));
    menu.value = value;
    menu.parentNode.hidden = labels.length < 2;
    return menu;
  };

  const ticks = (name, legend, labels, values) => make("fieldset", {}, make("legend", {}, legend),
    ...labels.map(([value, words]) =>
      make("label", {}, make("input", { type: "checkbox", name, value, checked: values.includes(value) }), words)));

  // An address can name several places, which become one option.
  const placeMenu = ({ key, heading, labels, words }, values) => {
    const together = values.length > 1 ? [[values.join(","), values.map((value) => words.get(value)).join(" or ")]] : [];
    const menu = make("select", { name: key }), label = make("label", {}, `${heading} `, menu);
    fill(menu, [["", "All"], ...together, ...labels], values.join(","));
    return label;
  };

  const limitBoxes = ({ key, heading, kind }, ends = {}) => make("fieldset", {},
    make("legend", {}, kind === "percent" ? `${heading} (%)` : heading),
    ...[["min", "at least"], ["max", "at most"]].map(([end, words]) => {
      const box = make("input", { type: "number", name: limitName(key, end), min: 0, step: "any", placeholder: words, value: ends[end] ?? "" });
      box.setAttribute("aria-label", `${heading}, ${words}`);
      return box;
    }));

  allSchools.drawForm = ({ table, q, choices, limits, sort, map, show }) => {
    const { topic, topics } = table, { elements } = form;
    fill(elements.outcome, topics.filter((each) => !each.group).map((each) => [each.outcome, each.label]), topic.outcome);
    fill(elements.group, topics.filter((each) => each.outcome === topic.outcome)
      .map((each) => [each.group, each.group ? each.label : "All students"]), topic.group);
    // The usual year has no value, so that another outcome opens on its own usual year.
    const yearValue = (year) => (year === topic.year ? "" : year);
    fill(elements.year, Object.keys(topic.files).map((year) => [yearValue(year), year]), yearValue(table.year));
    fill(elements.sort, [...sortsOf(table)], sort);
    if (elements.map) fill(elements.map, mapsOf(table).map((field) => [field.key, field.heading]), map);
    elements.q.value = q;

    const filters = table.usable.filter((field) => field.filters);
    const offered = filters.filter((field) => field.labels.length > 1 || choices.has(field.key));
    const places = PLACES.flatMap((key) => offered.filter((field) => field.key === key));
    byId("choices").replaceChildren(
      ...places.map((field) => placeMenu(field, choices.get(field.key) ?? [])),
      ...offered.filter((field) => !places.includes(field))
        .map(({ key, heading, labels }) => ticks(key, heading, labels, choices.get(key) ?? [])));
    byId("limits").replaceChildren(
      ...filters.filter((field) => field.kind !== "choice").map((field) => limitBoxes(field, limits.get(field.key))));
    const columns = table.usable.filter((field) => field.column === "offered").map((field) => [field.key, field.heading]);
    byId("columns").replaceChildren(ticks("show", "Also show", columns, show));
    byId("column-fold").hidden = !columns.length;
  };

  // Groups are of absence alone, so a new outcome drops the group.
  allSchools.readForm = (changed) => {
    const query = new URLSearchParams(new FormData(form));
    if (changed === form.elements.outcome) query.delete("group");
    return query;
  };
})();
