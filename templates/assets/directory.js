// All schools: filters, sorting and the CSV. The state is the address's query, so it can be shared.
(() => {
  const { make, schoolUrl, finder } = schoolpeers;
  const { years, sectors, notes, warnings, columns, rows, rings } = directory;
  const PAGE = 100;
  const CHOICES = ["region", "district", "band", "sector", "decile", "recovery"];
  const byId = (id) => document.getElementById(id);
  const form = byId("filters");
  const table = document.querySelector("table.schools");
  const sorters = [...table.querySelectorAll("[data-sort]")];
  const sectorNames = new Map(sectors);
  const sectorOrder = new Map(sectors.map(([sector], at) => [sector, at]));

  // The rows come in order of name. A rate is a number, or the words for why there is none.
  const schools = rows.map((row, at) => {
    const school = { at };
    columns.forEach((column, i) => (school[column] = row[i]));
    school.rate = exact(school.rates[0]);
    school.group = sectorOrder.get(school.sector);
    return school;
  });
  function exact(rate) { return typeof rate === "number" ? rate : null; }
  const percent = (rate) => (exact(rate) === null ? rate : `${rate.toFixed(1)}%`);
  const number = (value) => value?.toLocaleString("en-US") ?? "–";
  const count = (size) => `${number(size)} school${size === 1 ? "" : "s"}`;

  const state = new URLSearchParams(location.search);
  for (const field of form.elements) if (field.name) field.value = state.get(field.name) ?? "";
  for (const menu of form.querySelectorAll("select")) if (menu.selectedIndex < 0) menu.value = "";
  let sort = sorters.some((button) => button.dataset.sort === state.get("sort")) ? state.get("sort") : "name";
  let descending = state.get("order") === "desc";
  let shown = [];
  let limit = PAGE;
  let find;

  const filtered = (wanted) => {
    const named = wanted.q?.trim() && new Set(find(wanted.q).map((match) => match.id));
    const chosen = CHOICES.filter((key) => wanted[key])
      .map((key) => [key, key === "sector" ? wanted.sector.split(",") : [wanted[key]]]);
    return schools.filter((school) =>
      (!named || named.has(school.id))
      && chosen.every(([key, values]) => values.includes(String(school[key])))
      && (!wanted.min || (school.rate !== null && school.rate >= +wanted.min))
      && (!wanted.max || (school.rate !== null && school.rate <= +wanted.max)));
  };

  // Each sector is sorted apart, and a school without the value goes last either way.
  const sorted = (some) => {
    const year = years.indexOf(sort);
    const value = (school) => (year >= 0 ? exact(school.rates[year]) : school[sort === "name" ? "at" : sort]);
    return some.sort((a, b) => {
      const first = value(a), second = value(b);
      return a.group - b.group || (first === null) - (second === null) || (descending ? second - first : first - second);
    });
  };

  const drawTable = () => {
    const listed = shown.slice(0, limit);
    const cited = [...new Set(listed.flatMap((school) => school.notes))];
    for (const body of [...table.tBodies]) body.remove();
    let body;
    listed.forEach((school, i) => {
      if (school.sector !== listed[i - 1]?.sector) {
        body = table.createTBody();
        const heading = make("th", { scope: "rowgroup", colSpan: sorters.length }, sectorNames.get(school.sector));
        if (sectors.length > 1) body.append(make("tr", { className: "own" }, heading));
      }
      const marks = school.notes.map((note) => cited.indexOf(note) + 1).join(", ");
      const name = make("th", { scope: "row" }, make("a", { href: schoolUrl(school.id) }, school.name),
        ...school.cautions.flatMap((caution) => [" ", make("span", { className: "tag" }, caution)]),
        make("small", {}, school.detail, marks && ` · note\u00a0${marks}`),
        form.elements.recovery?.value ? make("small", {}, `Two-year average: ${percent(school.average)}`) : "");
      const cells = [...school.rates.map(percent), number(school.students), number(school.decile)];
      body.append(make("tr", {}, name, ...cells.map((cell) => make("td", {}, cell))));
    });
    byId("notes").replaceChildren(...cited.map((note) => make("li", {}, notes[note])));
    byId("more").hidden = shown.length <= limit;
    byId("more").textContent = `Show more (${number(listed.length)} of ${number(shown.length)} so far)`;
    for (const button of sorters) {
      button.parentNode.ariaSort = button.dataset.sort !== sort ? null : descending ? "descending" : "ascending";
    }
  };

  const drawMap = byId("map") && makeMap(byId("map"), rings, { year: years[0], sectorNames, percent, count });

  const update = async () => {
    if (form.elements.q.value.trim() && !(find ??= await finder().catch(() => undefined))) {
      byId("tally").textContent = "Search could not load. Check your connection.";
      return;
    }
    const wanted = Object.fromEntries([...new FormData(form)].filter(([, value]) => value));
    shown = sorted(filtered(wanted));
    limit = PAGE;
    byId("tally").textContent = shown.length ? count(shown.length) : "No school matches these filters";
    const sizes = sectors.map(([sector, name]) => [name, shown.filter((school) => school.sector === sector).length]);
    const present = sizes.filter(([, size]) => size).map(([name, size]) => `${name}: ${number(size)}`);
    byId("by-sector").textContent = sectors.length > 1 ? present.join(" · ") : "";
    if (byId("back-means")) byId("back-means").hidden = !wanted.recovery;
    byId("download").disabled = !shown.length;
    drawTable();
    drawMap?.(shown);
    const query = new URLSearchParams({ ...wanted, ...(sort !== "name" && { sort }), ...(descending && { order: "desc" }) });
    history.replaceState(null, "", `${query}` ? `?${query}` : location.pathname);
  };

  // A spreadsheet would run text that starts like a formula.
  const csvCell = (value) =>
    typeof value === "string" ? `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"` : (value ?? "");
  byId("download").onclick = () => {
    const header = ["school_id", "name", "sector", "grade_band", "district", "region",
      ...years.map((year) => `pct_chronically_absent_${year}`), `students_${years[0]}`, `need_decile_${years[0]}`,
      "two_year_average", "against_baseline", "cautions", "notes"];
    const lines = shown.map((school) => [school.id, school.name, school.sector, school.band, school.district,
      school.region, ...school.rates, school.students, school.decile, school.average, school.recovery,
      school.cautions.join("; "), [...warnings, ...school.notes.map((note) => notes[note])].join(" ")]);
    // The byte-order mark makes Excel read accented names rightly.
    const text = `\ufeff${[header, ...lines].map((line) => line.map(csvCell).join(",")).join("\n")}\n`;
    const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
    make("a", { href, download: "chronic-absence.csv" }).click();
  };

  for (const button of sorters) {
    button.onclick = () => {
      descending = button.dataset.sort === sort ? !descending : button.dataset.sort !== "name";
      sort = button.dataset.sort;
      update();
    };
  }
  byId("more").onclick = () => {
    const firstNew = limit;
    limit *= 3;
    drawTable();
    table.querySelectorAll("tbody a")[firstNew].focus();
  };
  form.oninput = update;
  form.onsubmit = (event) => event.preventDefault();
  form.onreset = () => setTimeout(update);
  byId("directory").hidden = false;
  update();
})();
