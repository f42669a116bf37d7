// All schools: a selection, read from an address's query and written back to one.
(() => {
  const { loadTopics, loadTable, sortsOf } = allSchools;
  const TRACKING = /^(utm_|mc_)|clid$/;
  const limitName = (key, end) => (key === "rate" ? end : `${key}_${end}`);
  const mapsOf = (table) => table.usable.filter((field) => field.cuts.length);

  // "staten-island" is Staten Island, and "09" is 9.
  const loosely = (text) => text.normalize("NFD").toLowerCase().replace(/\b0+(?=\d)/g, "").replace(/[^\p{L}\d]/gu, "");
  const among = (labels, typed) => (
    labels.find(([value]) => value === typed)
    ?? labels.find((names) => names.some((name) => loosely(name) === loosely(typed)))
  )?.[0];

  // Whatever cannot be honoured is listed in `ignored`, for the page to say so.
  const readAddress = async (query) => {
    const ignored = [], unread = new URLSearchParams([...query].filter(([name, value]) => value && !TRACKING.test(name)));
    const take = (name) => {
      const given = unread.getAll(name);
      unread.delete(name);
      return given;
    };
    const chosen = (name, labels) => [...new Set(take(name)
      .flatMap((typed) => (labels.some(([value]) => value === typed) ? [typed] : typed.split(",")))
      .flatMap((typed) => among(labels, typed) ?? (ignored.push(`${name}=${typed}`), [])))];
    const one = (name, labels) => {
      const [first, ...others] = chosen(name, labels);
      ignored.push(...others.map((other) => `${name}=${other}`));
      return first;
    };

    const topics = await loadTopics();
    const outcome = one("outcome", topics.filter((each) => !each.group).map((each) => [each.outcome, each.label])) ?? topics[0].outcome;
    const own = topics.filter((each) => each.outcome === outcome);
    const group = one("group", own.map((each) => (each.group ? [each.group, each.label] : ["", "all"]))) ?? "";
    const topic = own.find((each) => each.group === group);
    const year = one("year", Object.keys(topic.files).map((each) => [each])) ?? topic.year;
    const table = await loadTable(topic, year);

    const choices = new Map(), limits = new Map();
    for (const { key, kind, labels } of table.usable.filter((field) => field.filters)) {
      if (kind === "choice") {
        const values = chosen(key, labels);
        if (values.length) choices.set(key, values);
        continue;
      }
      for (const end of ["min", "max"]) {
        for (const typed of take(limitName(key, end))) {
          const value = Number(typed.replace("%", ""));
          if (Number.isFinite(value)) limits.set(key, { ...limits.get(key), [end]: value });
          else ignored.push(`${limitName(key, end)}=${typed}`);
        }
      }
    }

    // Links that people have kept sort by a year, with order=desc.
    const [typedSort = "name"] = take("sort");
    const sort = (take("order")[0] === "desc" ? "-" : "") + typedSort.toLowerCase().replace(year, "rate");
    const canSort = sortsOf(table).has(sort);
    if (!canSort) ignored.push(`sort=${typedSort}`);
    const selection = {
      table, choices, limits,
      q: take("q")[0] ?? "",
      sort: canSort ? sort : "name",
      map: one("map", mapsOf(table).map((field) => [field.key])) ?? "rate",
      show: chosen("show", table.usable.filter((field) => field.column === "offered").map((field) => [field.key])),
    };
    return { selection, ignored: [...ignored, ...[...unread].map((pair) => pair.join("="))] };
  };

  // Only what differs from the page as it opens. An embed names its year, to outlast a new one.
  const queryOf = ({ table: { topic, topics, year }, q, choices, limits, sort, map, show }, namesYear = false) => {
    const pairs = [
      ["outcome", topic.outcome !== topics[0].outcome && topic.outcome], ["group", topic.group],
      ["year", (namesYear || year !== topic.year) && year], ["q", q.trim()],
      ...[...choices].flatMap(([key, values]) =>
        (values.some((value) => value.includes(",")) ? values : [values.join(",")]).map((value) => [key, value])),
      ...[...limits].flatMap(([key, ends]) => Object.entries(ends).map(([end, value]) => [limitName(key, end), String(value)])),
      ["show", show.join(",")], ["sort", sort !== "name" && sort], ["map", map !== "rate" && map],
    ];
    const query = String(new URLSearchParams(pairs.filter(([, value]) => value))).replaceAll("%2C", ",");
    return query && `?${query}`;
  };

  const showNotice = (text) => Object.assign(document.getElementById("notice"), { textContent: text, hidden: !text });
  const showIgnored = (ignored) =>
    showNotice(ignored.length ? `Not applied, since these figures have no such choice: ${ignored.join(", ")}.` : "");

  Object.assign(allSchools, { readAddress, queryOf, limitName, mapsOf, showNotice, showIgnored });
})();
