// All schools: which schools a selection holds, in what order, and how to say so.
// A selection is { table, q, choices: Map(key → values), limits: Map(key → {min, max}), sort, map, show }.
(() => {
  const { span, count, lowerFirst } = allSchools;
  // A bound sorts just inside itself: "over 95%" comes above 95.0%.
  const NUDGE = 0.001;

  // Every order that a table can have, by its name in the address.
  const sortsOf = (table) => {
    const sorts = new Map([["name", "Name, A to Z"], ["-name", "Name, Z to A"]]);
    for (const { key, heading, column, move, kind } of table.usable) {
      if (column === "never") continue;
      const since = heading.replace("Change ", "");
      if (key === "change") sorts.set("-move", `Moved most ${since}`);
      const ends = kind === "choice" && key !== "decile" ? table.field[key].labels.map(([, words]) => lowerFirst(words)) : ["lowest", "highest"];
      const first = (end) => `${key === "rate" ? "Rate" : heading}, ${end} first`;
      sorts.set(`-${key}`, move ? `Rose most ${since}` : first(ends.at(-1)));
      sorts.set(key, move ? `Fell most ${since}` : first(ends[0]));
      if (key === "change") sorts.set("move", `Moved least ${since}`);
    }
    return sorts;
  };
  const sortKey = (sort) => sort.replace(/^-/, "").replace(/^move$/, "change");

  const rank = (field, value) => {
    if (field.kind === "choice") return value === null ? NaN : field.labels.findIndex(([own]) => own === value);
    const [low, high] = span(value) ?? [NaN, NaN];
    return low === high ? low : low === 0 ? high - NUDGE : low + NUDGE;
  };

  // Each sector is sorted apart, and a school without the value goes last either way.
  const sorted = (table, sort) => {
    const { sector } = table.field, field = table.field[sortKey(sort)], sign = sort[0] === "-" ? -1 : 1;
    const sectors = sector.values.map((value) => rank(sector, value));
    const ranks = field.key === "name" ? null : field.values.map((value) => rank(field, value));
    const place = new Float64Array(table.size).map((_, school) => {
      const value = ranks ? ranks[field.codes[school]] : school;
      return Number.isNaN(value) ? Number.MAX_VALUE : sign * (sort.endsWith("move") ? Math.abs(value) : value);
    });
    return [...place.keys()].sort((a, b) => sectors[sector.codes[a]] - sectors[sector.codes[b]] || place[a] - place[b]);
  };
  let last = {};
  const inOrder = (table, sort) => {
    if (last.table !== table || last.sort !== sort) last = { table, sort, schools: sorted(table, sort) };
    return last.schools;
  };

  const keep = (schools, field, test) => {
    const passes = field.values.map(test);
    return schools.filter((school) => passes[field.codes[school]]);
  };

  // Every school has a row for absence. Otherwise those that lack the figure are only counted.
  const select = async ({ table, q, choices, limits, sort }) => {
    let schools = inOrder(table, sort);
    for (const [key, values] of choices) schools = keep(schools, table.field[key], (value) => values.includes(value));
    for (const [key, { min = -Infinity, max = Infinity }] of limits) {
      schools = keep(schools, table.field[key], (value) => {
        const [low, high] = span(value) ?? [NaN, NaN];
        return low >= min && high <= max;
      });
    }
    if (q.trim()) {
      const named = new Set((await schoolpeers.finder())(q).map((match) => match.id));
      schools = keep(schools, table.field.id, (id) => named.has(id));
    }
    const listed = table.topic === table.topics[0] ? schools : keep(schools, table.field.rate, (rate) => rate !== null);
    return { schools: listed, without: schools.length - listed.length };
  };

  const filtersInWords = ({ table, q, choices, limits }) => [
    ...(q.trim() ? [`Matching “${q.trim()}”`] : []),
    ...[...choices].map(([key, values]) => {
      const { heading, words } = table.field[key], named = values.map((value) => words.get(value)).join(" or ");
      return named.startsWith(heading) || key === "sector" ? named : `${heading}: ${named}`;
    }),
    ...[...limits].map(([key, { min, max }]) => {
      const { heading, kind } = table.field[key], unit = kind === "percent" ? "%" : "";
      const ends = [min !== undefined && `at least ${min}${unit}`, max !== undefined && `at most ${max}${unit}`];
      return `${heading}: ${ends.filter(Boolean).join(", ")}`;
    }),
  ];

  const inWords = (selection) => {
    const order = selection.sort === "name" ? [] : [`Order: ${sortsOf(selection.table).get(selection.sort)}`];
    return [...filtersInWords(selection), ...order].map((words) => `${words}.`).join(" ");
  };

  // The sectors of some sorted schools, each with how many it has.
  const bySector = (table, schools) => {
    const sizes = new Map(), { sector } = table.field;
    for (const school of schools) sizes.set(sector.of(school), (sizes.get(sector.of(school)) ?? 0) + 1);
    return sizes;
  };

  const tallyInWords = (table, { schools, without }) => {
    const sizes = [...bySector(table, schools)], { words } = table.field.sector;
    const sectors = sizes.map(([sector, size]) => `${words.get(sector)}: ${allSchools.number(size)}`);
    return (sizes.length > 1 ? `${sectors.join(" · ")}. ` : "")
      + (without ? `Left out, with no such figure for ${table.year}: ${count(without)}.` : "");
  };

  Object.assign(allSchools, { sortsOf, sortKey, select, filtersInWords, inWords, bySector, tallyInWords });
})();
