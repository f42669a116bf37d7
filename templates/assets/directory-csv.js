// All schools: every selected school as CSV. pages/directory/key.py explains the columns.
(() => {
  // The first release's columns come first, in their order.
  const FIRST = ["id", "name", "sector", "band", "district", "region"];
  const NEXT = ["students", "decile", "average", "recovery", "cautions", "notes"];

  // A spreadsheet would run text that starts like a formula.
  const quoted = (value) =>
    (typeof value === "string" ? `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"` : value ?? "");

  allSchools.csvOf = (selection, schools, address) => {
    const { table } = selection, { cautions, notes } = table.field;
    const rates = table.all.filter((field) => field.key === "rate" || field.key in table.topic.files);
    const named = (keys) => keys.flatMap((key) => table.field[key] ?? []);
    const fields = [...new Set([...named(FIRST), ...rates, ...named(NEXT), ...table.all])].filter((field) => field.csv_name);
    const warnings = [document.body.dataset.warnings, ...table.remarks].filter(Boolean);

    const cell = (field, school) => {
      const value = field.of(school);
      if (field === cautions) return value.join("; ");
      if (field === notes) return [...warnings, ...cautions.of(school).map((tag) => table.cautions[tag]), ...value].join(" ");
      if (value === null && rates.includes(field)) return "not reported";
      return Array.isArray(value) ? value[0] : value;
    };
    const state = [`${table.title}, ${table.year}. ${allSchools.inWords(selection)}`.trim(), address];
    const lines = [
      [...fields.map((field) => field.csv_name), "selection", "address"],
      ...schools.map((school) => [...fields.map((field) => cell(field, school)), ...state]),
    ];
    // The byte-order mark makes Excel read accented names rightly.
    return `\ufeff${lines.map((line) => line.map(quoted).join(",")).join("\n")}\n`;
  };
})();
