// Revision 2. A copy must keep this line, by which a build knows that it fits the pages.
// Up to four schools side by side. The choice is the address's `schools`, so it can be shared.
(() => {
  const { make, load, finder } = schoolpeers;
  const LETTERS = "ABCD";
  const byId = (id) => document.getElementById(id);
  const picker = byId("add");
  // Each school's file puts its column here.
  const columns = (window.columns = Object.create(null));
  // A school whose file failed to load stays chosen, so that the address keeps it.
  let ids = [];

  const badge = (letter) => make("b", { className: "letter" }, letter);
  const nameOf = (id) => columns[id]?.name ?? id;

  // A note that every school has is said once, under the table.
  const takeSharedNotes = (rows) => {
    const notes = rows.map((row) => [...row.querySelectorAll(".note")]);
    const isShared = (note) => notes.every((own) => own.some((other) => other.isEqualNode(note)));
    for (const note of notes.flat().filter(isShared)) note.remove();
    return (notes[0] ?? []).filter(isShared).map((note) => make("li", {}, note.textContent));
  };

  const showHeadings = (table, headings, schools) => {
    const head = byId(table).tHead.rows[0];
    headings.forEach((heading, at) => heading.prepend(badge(schools[at].letter), " "));
    head.replaceChildren(head.cells[0], ...headings);
  };

  const showTables = (schools) => {
    byId("comparison").style.setProperty("--schools", schools.length);
    const given = schools.map((school) => make("tr", { innerHTML: school.cells }));
    byId("shared-notes").replaceChildren(...takeSharedNotes(given));
    showHeadings("readings", given.map((own) => own.cells[0]), schools);
    showHeadings("details", schools.map((school) => make("th", { scope: "col" }, school.name)), schools);
    for (const row of document.querySelectorAll("tr[data-row]")) {
      const cells = given.map((own) => [...own.cells].find((cell) => cell.dataset.row === row.dataset.row && cell.textContent));
      row.replaceChildren(row.cells[0], ...cells.map((cell) => cell ?? make("td", { className: "lacking" }, row.dataset.otherwise)));
      schools.forEach((school, at) => Object.assign(row.cells[at + 1].dataset, { letter: school.letter, name: school.name }));
      row.hidden = !cells.some(Boolean);
    }
    for (const heading of document.querySelectorAll("[scope=rowgroup]")) heading.colSpan = schools.length + 1;
    for (const body of byId("details").tBodies) body.hidden = !body.querySelector("tr[data-row]:not([hidden])");
  };

  // A school's chart comes drawn on every axis that holds it, lowest first.
  const showCharts = (schools) => {
    const figures = schools.filter((school) => school.figure).map((school) => {
      const figure = make("figure", { innerHTML: school.figure });
      Object.assign(figure.dataset, {
        name: `${school.id}-absence`,
        place: school.name,
        headline: figure.querySelector("figcaption span").textContent,
        embed: `${document.body.dataset.root}embed/index.html?school=${encodeURIComponent(school.id)}`,
      });
      figure.querySelector("figcaption b").prepend(badge(school.letter), " ");
      return figure;
    });
    const top = Math.max(...figures.map((figure) => figure.querySelector("[data-top]").dataset.top));
    byId("charts").replaceChildren(...figures);
    for (const other of byId("charts").querySelectorAll(`[data-top]:not([data-top="${top}"])`)) other.remove();
    for (const figure of figures) figure.dispatchEvent(new Event("figureadded", { bubbles: true }));
    byId("over-time").hidden = !figures.length;
  };

  // The next button takes this one's place, so a double click or a held key must count once.
  const removeButton = (id, at) => make("button", {
    type: "button",
    ariaLabel: `Remove ${LETTERS[at]} ${nameOf(id)}`,
    onclick: (event) => { if (event.detail < 2) remove(id); },
    onkeydown: (event) => { if (event.repeat && event.key === "Enter") event.preventDefault(); },
  }, badge(LETTERS[at]), ` ${nameOf(id)}\u00a0×`);

  const show = (...messages) => {
    const schools = ids.flatMap((id, at) => (columns[id] ? { ...columns[id], id, letter: LETTERS[at] } : []));
    const failed = ids.filter((id) => !columns[id]);
    if (failed.length) messages.push(`Could not load ${failed.join(", ")}. Reload the page to try again.`);
    byId("said").textContent = messages.filter(Boolean).join(" ");
    byId("chosen").replaceChildren(...ids.map((id, at) => make("li", {}, removeButton(id, at))));
    byId("comparison").hidden = !schools.length;
    byId("mixed").hidden = new Set(schools.map((school) => school.sector)).size < 2;
    showTables(schools);
    showCharts(schools);
    history.replaceState(null, "", ids.length ? `?schools=${ids.map(encodeURIComponent)}` : location.pathname);
  };

  const remove = (id) => {
    ids = ids.filter((other) => other !== id);
    show(`Removed ${nameOf(id)}.`);
    (byId("chosen").querySelector("button") ?? picker.elements.q).focus();
  };

  const loadColumn = (id) => columns[id] ?? load(`compare/schools/${encodeURIComponent(id)}.js`).catch(() => {});

  // Gives the id as the site spells it, or nothing if no school has it.
  const loadSchool = async (typed) => {
    await loadColumn(typed);
    if (columns[typed]) return typed;
    const find = await finder().catch(() => null);
    if (!find) return typed;
    const id = find(typed).find((match) => match.id?.toLowerCase() === typed.toLowerCase())?.id;
    if (id) await loadColumn(id);
    return id;
  };

  const add = async (wanted) => {
    const found = await Promise.all(wanted.map(loadSchool));
    const unknown = wanted.filter((_, at) => !found[at]);
    const all = [...new Set([...ids, ...found.filter(Boolean)])];
    ids = all.slice(0, LETTERS.length);
    show(
      `${ids.length} of ${LETTERS.length} chosen.`,
      all.length > ids.length && "Remove one to add another.",
      unknown.length && `No school has the ID ${unknown.join(" or ")}.`,
    );
  };

  picker.pick = (id) => add([id]);
  byId("picker").hidden = false;
  const asked = new URLSearchParams(location.search).get("schools") ?? "";
  // More than fit are loaded, since some may be unknown, and so that the page can say that some were left out.
  add([...new Set(asked.split(",").map((id) => id.trim()).filter(Boolean))].slice(0, 2 * LETTERS.length));
})();
