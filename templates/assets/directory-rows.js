// All schools: the table, and the notes on the rows that it shows.
(() => {
  const { make } = schoolpeers;
  const { sortKey, number, count, lowerFirst, withWholeYears, bySector } = allSchools;
  const byId = (id) => document.getElementById(id);
  const grid = byId("schools");

  // What is sorted or filtered is shown, so that a reader sees why a school is here.
  const columnsOf = ({ table, choices, limits, sort, show }) => {
    const asked = new Set([...show, ...choices.keys(), ...limits.keys(), sortKey(sort)]);
    const wanted = table.usable.filter(({ key, column }) => column !== "never" && (column !== "offered" || asked.has(key)));
    return [...wanted.filter((field) => field.column === "lead"), ...wanted.filter((field) => field.column !== "lead")];
  };

  const underValue = (field, against, school) => {
    const value = against.of(school);
    if (against.key === "run") return value && count(value, "year");
    return value !== null && `${field.move ? "was" : field.kind === "signed" ? "vs." : "at"} ${against.text(school)}`;
  };

  const cell = (table, field, school) => {
    const node = make("td", { className: field.column === "lead" ? "lead" : "" }, field.text(school));
    node.dataset.label = field.heading;
    const against = table.field[field.against], moves = table.field[field.move], move = moves?.of(school);
    if (move === "level") node.textContent = "level";
    if (move === "level" || move === "unclear") node.classList.add("unclear");
    if (move === "unclear") node.append(make("span", { className: "unseen" }, " (within chance)"));
    const words = move && field.of(school) === null ? lowerFirst(moves.text(school)) : against && underValue(field, against, school);
    if (words) node.append(make("small", {}, words));
    return node;
  };

  const drawHead = (columns, sort) => {
    const focused = document.activeElement.dataset.sort;
    const heading = ({ key, heading }) => {
      const button = make("button", { type: "button" }, ...withWholeYears(heading)), node = make("th", { scope: "col" }, button);
      button.dataset.sort = key;
      if (key === sortKey(sort)) node.setAttribute("aria-sort", sort.endsWith("move") ? "other" : sort[0] === "-" ? "descending" : "ascending");
      return node;
    };
    grid.tHead.replaceChildren(make("tr", {}, ...columns.map(heading)));
    [...grid.querySelectorAll("[data-sort]")].find((button) => button.dataset.sort === focused)?.focus();
  };

  allSchools.drawRows = (selection, schools, limit) => {
    const { table } = selection, { id, name, detail, sector, cautions, notes } = table.field;
    const listed = schools.slice(0, limit), columns = columnsOf(selection);
    const cited = [...new Set(listed.flatMap(notes.of))];
    grid.caption.textContent = `${table.title}, ${table.year}`;
    drawHead([name, ...columns], selection.sort);
    for (const body of [...grid.tBodies]) body.remove();
    let body;
    listed.forEach((school, at) => {
      if (!at || sector.of(school) !== sector.of(listed[at - 1])) {
        body = grid.createTBody();
        const heading = make("th", { scope: "rowgroup", colSpan: columns.length + 1 }, sector.text(school));
        if (sector.labels.length > 1) body.append(make("tr", { className: "own" }, heading));
      }
      const marks = notes.of(school).map((note) => cited.indexOf(note) + 1).join(", ");
      const about = make("th", { scope: "row" }, make("a", { href: allSchools.pageOf(table, school) }, name.of(school)),
        ...cautions.of(school).flatMap((tag) => [" ", make("span", { className: "tag" }, tag)]),
        make("small", {}, [detail.of(school), id.of(school), marks && `note\u00a0${marks}`].filter(Boolean).join(" · ")));
      body.append(make("tr", {}, about, ...columns.map((field) => cell(table, field, school))));
    });

    byId("rest").hidden = schools.length <= limit;
    byId("rest").firstChild.textContent = `These are the first ${number(listed.length)} of ${number(schools.length)}.`;
    byId("cautions").replaceChildren(...[...new Set(listed.flatMap(cautions.of))].map((tag) =>
      make("div", {}, make("dt", { className: "tag" }, tag), " ", make("dd", {}, table.cautions[tag]))));
    byId("notes").replaceChildren(...cited.map((note) => make("li", {}, note)));
    const credits = [...bySector(table, listed).keys()].map((own) => [own, table.credits[own]]);
    const isOne = new Set(credits.map(([, credit]) => credit)).size === 1;
    byId("credits").textContent = isOne ? `Source: ${credits[0][1]}`
      : credits.map(([own, credit]) => `Source for ${lowerFirst(sector.words.get(own))}: ${credit}.`).join(" ");
  };
})();
