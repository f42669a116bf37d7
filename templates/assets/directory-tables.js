// All schools: loads the tables that views/directory.py describes, each when it is first needed.
// A school is its position, which is the same in every field.
window.directoryFiles = {};
window.allSchools = {};
(() => {
  const SCHOOLS = "assets/directory-data.js";
  const file = async (path) => {
    if (!directoryFiles[path]) await schoolpeers.load(path.split("/").map(encodeURIComponent).join("/"));
    if (!directoryFiles[path]) throw new Error(`${path} is empty`);
    return directoryFiles[path];
  };

  const number = (value, digits = 0) =>
    digits ? value.toFixed(digits) : String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
  const count = (size, noun = "school") => `${number(size)} ${noun}${size === 1 ? "" : "s"}`;
  const lowerFirst = (text) => text[0].toLowerCase() + text.slice(1);
  // A year would otherwise break at its hyphen.
  const withWholeYears = (text) =>
    text.split(/(\d{4}-\d\d)/).map((part, at) => (at % 2 ? schoolpeers.make("span", { className: "year" }, part) : part));

  // Among numbers, an array is a bound, [words, low, high], and a string says why there is none.
  const span = (value) => (Array.isArray(value) ? value.slice(1) : typeof value === "number" ? [value, value] : null);
  const print = (field, value) => {
    if (value === null) return field.key === "rate" ? "not reported" : "–";
    if (field.kind === "choice") return field.words.get(value) ?? value;
    if (typeof value !== "number") return Array.isArray(value) ? value[0] : value;
    const size = number(Math.abs(value), field.digits);
    if (field.kind === "signed") return (value > 0 ? "+" : value < 0 ? "−" : "") + size;
    return field.kind === "percent" ? `${size}%` : size;
  };

  const opened = (packed) => {
    const field = {
      ...packed,
      words: new Map(packed.labels),
      isEmpty: packed.values.every((value) => value === null || value === ""),
      of: (school) => packed.values[packed.codes[school]],
      text: (school) => print(field, field.of(school)),
    };
    return field;
  };

  const tables = new Map();
  const loadTable = async (topic, year) => {
    const paths = topic.files[year];
    const [schools, rates, needs] = await Promise.all([SCHOOLS, ...paths].map(file));
    if (!tables.has(rates)) {
      const all = [schools, rates, needs].flatMap((part) => part.fields).map(opened);
      tables.set(rates, {
        ...schools, ...rates, topic, year, all,
        size: all[0].codes.length,
        field: Object.fromEntries(all.map((field) => [field.key, field])),
        usable: all.filter((field) => !field.isEmpty),
      });
    }
    return tables.get(rates);
  };

  const loadTopics = async () => (await file(SCHOOLS)).topics;
  const pageOf = (table, school) => schoolpeers.schoolUrl(table.field.id.of(school)).replace(/index\.html$/, table.school_page);
  Object.assign(allSchools, { loadTopics, loadTable, pageOf, number, count, lowerFirst, withWholeYears, span });
})();
