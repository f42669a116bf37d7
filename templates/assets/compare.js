// Up to four schools side by side. The choice is the address's `schools`, so it can be shared.
(() => {
  const { make, load, schoolUrl } = schoolpeers;
  const LETTERS = "ABCD";
  const byId = (id) => document.getElementById(id);
  const table = document.querySelector("table.compare");
  const picker = byId("add");
  // Each school's file puts its column here.
  const columns = (window.columns = Object.create(null));
  let ids = [];

  const badge = (at) => make("b", { className: `letter series-${at}` }, LETTERS[at]);

  // A note that every school has is said once, under the table.
  const takeSharedNotes = (cells) => {
    const notes = cells.map((column) => column.flatMap((cell) => [...cell.querySelectorAll(".note")]));
    const isShared = (note) => notes.every((own) => own.some((other) => other.isEqualNode(note)));
    for (const note of notes.flat().filter(isShared)) note.remove();
    return (notes[0] ?? []).filter(isShared).map((note) => make("li", {}, note.textContent));
  };

  const drawTable = (schools) => {
    table.style.setProperty("--schools", schools.length);
    const head = table.tHead.rows[0];
    head.replaceChildren(head.cells[0], ...schools.map((school, at) =>
      make("th", { scope: "col" }, badge(at), " ", make("a", { href: schoolUrl(ids[at]) }, school.name), make("small", {}, school.detail))));
    const cells = schools.map((school) => [...make("tr", { innerHTML: school.cells }).cells]);
    byId("shared-notes").replaceChildren(...takeSharedNotes(cells));
    for (const body of table.tBodies) {
      const [heading, ...rows] = body.rows;
      for (const row of rows) {
        const own = cells.map((column) => column.find((cell) => cell.dataset.row === row.dataset.row && cell.textContent));
        row.replaceChildren(row.cells[0], ...own.map((cell) => cell ?? make("td", {}, "–")));
        own.forEach((_, at) => (row.cells[at + 1].dataset.letter = LETTERS[at]));
        row.hidden = !own.some(Boolean);
      }
      heading.cells[0].colSpan = schools.length + 1;
      body.hidden = rows.every((row) => row.hidden);
    }
  };

  // Rates of different sectors are not like for like, so the headline does not rank them.
  const headline = (schools, mixed) => {
    const year = byId("lines").dataset.latest;
    const rated = schools.map((school, at) => [school.rates[year], LETTERS[at]])
      .filter(([rate]) => rate !== undefined).sort(([a], [b]) => a - b);
    const [low, high] = [rated[0], rated.at(-1)];
    if (mixed || !low || low[0] === high[0]) return "Chronic absence by year";
    const at = ([rate, letter]) => `${rate.toFixed(1)}% at school ${letter}`;
    return `In ${year}, chronic absence ran from ${at(low)} to ${at(high)}`;
  };

  const draw = (message) => {
    const schools = ids.map((id) => columns[id]);
    byId("said").textContent = message;
    byId("chosen").replaceChildren(...schools.map((school, at) => make("li", {},
      make("button", { type: "button", ariaLabel: `Remove ${LETTERS[at]} ${school.name}`, onclick: () => remove(at) }, badge(at), ` ${school.name}\u00a0×`))));
    byId("comparison").hidden = !schools.length;
    byId("mixed").hidden = new Set(schools.map((school) => school.sector)).size < 2;
    document.querySelector("#comparison figcaption b").textContent = headline(schools, !byId("mixed").hidden);
    drawTable(schools);
    drawLines(byId("lines"), schools, LETTERS);
    history.replaceState(null, "", ids.length ? `?schools=${ids.map(encodeURIComponent)}` : location.pathname);
  };

  const remove = (at) => {
    const [id] = ids.splice(at, 1);
    draw(`Removed ${columns[id].name}.`);
    (byId("chosen").querySelector("button") ?? picker.elements.q).focus();
  };

  const add = async (wanted) => {
    await Promise.allSettled(wanted.map((id) => columns[id] ?? load(`compare/schools/${encodeURIComponent(id)}.js`)));
    const unknown = wanted.filter((id) => !columns[id]);
    const all = [...new Set([...ids, ...wanted.filter((id) => columns[id])])];
    ids = all.slice(0, LETTERS.length);
    draw([
      `${ids.length} of ${LETTERS.length} chosen.`,
      all.length > ids.length ? "Remove one to add another." : "",
      unknown.length ? `No school could be loaded for ${unknown.join(", ")}.` : "",
    ].join(" ").trim());
  };

  picker.pick = (id) => add([id]);
  byId("picker").hidden = false;
  const asked = new URLSearchParams(location.search).get("schools") ?? "";
  // One more than fits is loaded, so that the page can say that some were left out.
  add([...new Set(asked.split(",").map((id) => id.trim()).filter(Boolean))].slice(0, LETTERS.length + 1));
})();
