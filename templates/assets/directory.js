// Revision 2. A copy must keep this line, by which a build knows that it fits the pages.
// All schools: keeps the controls, the address, the table and the map in step.
(() => {
  const { make } = schoolpeers;
  const { readAddress, queryOf, readForm, drawForm, drawRows, drawMap, select, csvOf, count, withWholeYears } = allSchools;
  const PAGE = 50, SETTLED = 150;
  const byId = (id) => document.getElementById(id);
  const page = byId("directory"), form = byId("filters"), map = byId("map");
  const folds = [...page.querySelectorAll("details[id]")];
  let selection, schools = [], limit = PAGE, turn = 0;

  // The map and the address wait for a pause in typing. Safari limits how often the address changes.
  const whenSettled = (work) => {
    let waiting;
    return () => { clearTimeout(waiting); waiting = setTimeout(work, SETTLED); };
  };
  const showMap = () => byId("map-fold")?.open && drawMap(selection, schools);
  const showMapSoon = whenSettled(showMap);
  const remember = () => {
    const place = { limit, top: scrollY, open: folds.filter((fold) => fold.open).map((fold) => fold.id) };
    history.replaceState(place, "", location.pathname + queryOf(selection));
  };
  const rememberSoon = whenSettled(remember);

  // A folder on someone's disk is no link to pass on.
  const address = () => (location.protocol === "file:" ? "schools/index.html" : location.origin + location.pathname) + queryOf(selection);
  const csv = () => csvOf(selection, schools, address());

  const show = (found) => {
    const { table } = selection, filters = allSchools.filtersInWords(selection).length;
    schools = found.schools;
    byId("tally").textContent = schools.length ? count(schools.length) : "No school matches these filters";
    byId("selection").replaceChildren(...withWholeYears(`${allSchools.inWords(selection)} ${allSchools.tallyInWords(table, found)}`));
    byId("remarks").textContent = table.remarks.join(" ");
    byId("chance").hidden = !table.usable.some((field) => field.move);
    byId("address").textContent = address();
    byId("filter-count").textContent = filters ? `${filters} in use, ${count(schools.length)}` : "";
    byId("clear").hidden = !filters;
    byId("download").disabled = !schools.length;
    if (map) map.dataset.embed = map.dataset.embed.split("?")[0] + queryOf(selection, true);
    drawRows(selection, schools, limit);
  };

  // Whether it was shown: a file can fail to load, or arrive after a later choice.
  const update = async (query, { rows = PAGE, redrawsForm = false } = {}) => {
    const own = ++turn;
    let read, found;
    try {
      read = await readAddress(query);
      found = await select(read.selection);
    } catch {
      if (own !== turn) return false;
      allSchools.showNotice(`${read ? "Search" : "These figures"} could not load. Check your connection, and reload the page.`);
      if (selection && !read) drawForm(selection);
      return false;
    }
    if (own !== turn) return false;
    if (redrawsForm || read.selection.table !== selection?.table) drawForm(read.selection);
    selection = read.selection;
    limit = rows;
    allSchools.showIgnored(read.ignored);
    show(found);
    return true;
  };

  const change = async (query, options) => {
    if (!(await update(query, options))) return;
    if (document.activeElement.matches("[type=search], [type=number]")) rememberSoon();
    else remember();
    showMapSoon();
  };

  const listen = () => {
    page.oninput = ({ target }) => target.form === form && change(readForm(target));
    byId("clear").onclick = async () => {
      const cleared = { ...selection, q: "", choices: new Map(), limits: new Map() };
      await change(new URLSearchParams(queryOf(cleared)), { redrawsForm: true });
      form.elements.sort.focus();
    };
    byId("schools").tHead.addEventListener("click", ({ target }) => {
      const key = target.closest("[data-sort]")?.dataset.sort;
      if (!key) return;
      const [first, second] = key === "name" ? [key, `-${key}`] : [`-${key}`, key];
      form.elements.sort.value = selection.sort === first ? second : first;
      change(readForm());
    });
    byId("more").onclick = () => {
      const firstNew = limit;
      limit *= 4;
      drawRows(selection, schools, limit);
      byId("schools").querySelectorAll("tbody a")[firstNew].focus();
    };
    byId("download").onclick = () => {
      const href = URL.createObjectURL(new Blob([csv()], { type: "text/csv" }));
      make("a", { href, download: `${selection.table.name}.csv` }).click();
    };
    if (map) {
      map.csv = csv;
      byId("map-fold").ontoggle = showMap;
    }
    addEventListener("scroll", rememberSoon);
    addEventListener("click", ({ target }) => target.closest("a") && remember());
  };

  // The rows come after the browser has tried to scroll, so Back is honoured here.
  const start = async () => {
    const query = new URLSearchParams(location.search), place = history.state;
    if (!(await update(query, { rows: place?.limit }))) return;
    // The folds start open where there is room, unless the address asks for schools in some order.
    const hasRoom = matchMedia("(min-width: 60rem)").matches && selection.sort === "name";
    const usual = { "filter-fold": hasRoom, "map-fold": hasRoom || query.has("map") };
    for (const fold of folds) fold.open = place ? place.open.includes(fold.id) : Boolean(usual[fold.id]);
    page.hidden = false;
    showMap();
    if (place) scrollTo(0, place.top);
    listen();
  };
  form.onsubmit = (event) => event.preventDefault();
  start();
})();
