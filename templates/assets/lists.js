// Revision 2. A copy must keep this line, by which a build knows that it fits the pages.
// Filters and sorts a list. The form holds the state, and the address mirrors it.
(() => {
  const form = document.querySelector(".list-filters");
  if (!form) return;
  const fields = [...form.elements];
  // A school and its remarks share a tbody, so they move together.
  const tables = [...document.querySelectorAll("table.listed")].map((table) => ({
    table, schools: [...table.tBodies], headings: [...table.tHead.rows[0].cells],
  }));
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const plain = (text) => text.normalize("NFD").replace(/[\p{M}.’']/gu, "").toLowerCase();

  function fits(school, { name, value }) {
    if (name === "q") return plain(value).split(/\s+/).every((word) => plain(school.rows[0].cells[0].textContent).includes(word));
    if (name === "poverty") return Number(school.dataset.poverty) >= Number(value);
    return school.dataset[name] === value;
  }

  function sort({ table, schools, headings }) {
    const order = form.elements.sort.value, falling = order.startsWith("-");
    const column = headings.findIndex((heading) => heading.dataset.key === order.replace(/^-/, ""));
    for (const heading of headings) heading.removeAttribute("aria-sort");
    if (column < 0) return table.append(...schools);
    headings[column].setAttribute("aria-sort", falling ? "descending" : "ascending");
    table.append(...[...schools].sort((...pair) => {
      const [a, b] = pair.map((school) => school.rows[0].cells[column].dataset.sort);
      if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
      const rising = column ? a - b : byName(a, b);
      return falling ? -rising : rising;
    }));
  }

  let sortedBy = "";
  function show() {
    const set = fields.filter((field) => field.value.trim());
    const filters = set.filter((field) => field.name !== "sort");
    let shown = 0, all = 0;
    for (const each of tables) {
      for (const school of each.schools) school.hidden = !filters.every((field) => fits(school, field));
      const left = each.schools.filter((school) => !school.hidden).length, total = each.schools.length;
      const section = each.table.closest("section");
      section.hidden = !left;
      section.querySelector("h2 .small").textContent = `${left < total ? `${left} of ` : ""}${total} school${total === 1 ? "" : "s"}`;
      shown += left;
      all += total;
      if (form.elements.sort.value !== sortedBy) sort(each);
    }
    sortedBy = form.elements.sort.value;
    const said = filters.map((field) => `${field.labels[0].firstChild.data.trim()}: ${field.selectedOptions?.[0].text ?? field.value}`);
    document.querySelector(".list-count").textContent = said.length ? `Showing ${shown} of ${all}. ${said.join("; ")}.` : "";
    return new URLSearchParams(set.map((field) => [field.name, field.value]));
  }

  // Hundreds of rows are slow to lay out, so lists.css holds back all but the first until a pause.
  // Meanwhile each side keeps its height, so that the page does not jump.
  const sides = tables.map((each) => each.table.closest("section"));
  let pause;
  function holdBack(isHeld) {
    const heights = sides.map((side) => (isHeld ? `${side.offsetHeight}px` : ""));
    sides.forEach((side, at) => { side.ariaBusy = isHeld; side.style.minHeight = heights[at]; });
    clearTimeout(pause);
    if (isHeld) pause = setTimeout(holdBack, 200, false);
  }

  function update() {
    holdBack(true);
    const address = new URL(location.href);
    address.search = show();
    history.replaceState(null, "", address);
  }

  for (const heading of tables.flatMap((each) => each.headings)) {
    const { key } = heading.dataset;
    // A third press goes back to the list's own order.
    const orders = key === "name" ? [key, `-${key}`, ""] : [`-${key}`, key, ""];
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      form.elements.sort.value = orders[(orders.indexOf(form.elements.sort.value) + 1) % orders.length];
      update();
    });
  }

  const asked = new URLSearchParams(location.search);
  for (const field of fields) {
    const value = asked.get(field.name) ?? "";
    const option = [...field.options ?? []].find((each) => each.value.toLowerCase() === value.toLowerCase());
    // A place that has no school on this list shows as that, rather than as the whole list.
    if (field.options && !option && field.name !== "sort") field.add(new Option(value));
    field.value = option?.value ?? value;
  }
  form.hidden = false;
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  show();
})();
