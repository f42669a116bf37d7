// A line for each compared school. It breaks at a missing year, and is dotted past one not comparable.
window.drawLines = (svg, schools, letters) => {
  const LEFT = 36, RIGHT = 318, TOP = 12, BOTTOM = 196, LINE_HEIGHT = 13, MOST_LABELS = 7;
  const excluded = svg.dataset.excluded.split(" ");
  const start = (year) => parseInt(year);
  const rates = schools.flatMap((school) => Object.entries(school.rates));
  const first = Math.min(...rates.map(([year]) => start(year)));
  const last = Math.max(...rates.map(([year]) => start(year)));
  svg.closest("figure").hidden = !(last > first);
  if (!(last > first)) return;

  const years = svg.dataset.years.split(" ").filter((year) => start(year) >= first && start(year) <= last);
  const step = (RIGHT - LEFT) / (last - first + 1);
  const highest = Math.max(1, ...rates.map(([, rate]) => rate));
  const tick = highest <= 20 ? 5 : highest <= 60 ? 10 : 20;
  const top = Math.ceil(highest / tick) * tick;
  const x = (year) => LEFT + step * (start(year) - first + 0.5);
  const y = (rate) => BOTTOM - ((BOTTOM - TOP) * rate) / top;

  const marks = years.filter((year) => excluded.includes(year))
    .map((year) => `<rect x="${x(year) - step / 2}" y="8" width="${step}" height="${BOTTOM - 8}"/>`);
  for (let rate = 0; rate <= top; rate += tick) {
    marks.push(`<line x1="${LEFT}" x2="${RIGHT}" y1="${y(rate)}" y2="${y(rate)}"/><text x="31" y="${y(rate) + 4}" class="tick">${rate}%</text>`);
  }
  const every = Math.ceil((last - first + 1) / MOST_LABELS);
  for (const year of years.filter((year) => (last - start(year)) % every === 0)) {
    marks.push(`<text x="${x(year)}" y="214" class="year">’${year.slice(2)}</text>`);
  }

  // From the lowest line up, so that each letter can be pushed clear of the one under it.
  const lines = schools.map((school, at) => ({ at, points: Object.entries(school.rates) }))
    .filter((line) => line.points.length)
    .sort((a, b) => a.points.at(-1)[1] - b.points.at(-1)[1]);
  let floor = Infinity;
  for (const { at, points } of lines) {
    const joined = points.filter(([year]) => !excluded.includes(year));
    const path = joined.map(([year, rate], i) => `${i && start(joined[i - 1][0]) === start(year) - 1 ? "L" : "M"}${x(year)} ${y(rate)}`);
    const bridge = points.slice(1).map(([year, rate], i) => {
      const [before, was] = points[i];
      const dotted = start(before) === start(year) - 1 && [before, year].some((each) => excluded.includes(each));
      return dotted ? `M${x(before)} ${y(was)}L${x(year)} ${y(rate)}` : "";
    });
    const dots = points.map(([year, rate]) => `<circle cx="${x(year)}" cy="${y(rate)}" r="3"${excluded.includes(year) ? ' class="apart"' : ""}/>`);
    const [year, rate] = points.at(-1);
    floor = Math.min(y(rate), floor - LINE_HEIGHT);
    marks.push(`<g class="series-${at}"><path d="${path.join("")}"/><path class="bridge" d="${bridge.join("")}"/>${dots.join("")}<text x="${x(year) + 9}" y="${Math.max(floor, 6) + 4}" class="name">${letters[at]}</text></g>`);
  }
  svg.innerHTML = marks.join("");
};
