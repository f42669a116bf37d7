// Revision 2. A copy must keep this line, by which a build knows that it fits the pages.
// All schools: the map. It is one SVG with its key inside, so that use-chart.js can save it.
(() => {
  const figure = document.getElementById("map");
  if (!figure) return;
  const { make } = schoolpeers;
  const { span, number, count, lowerFirst, withWholeYears, placeDots, filtersInWords, pageOf } = allSchools;
  const WIDTH = 360, HEIGHT = 320, KEY_HEIGHT = 50, REACH = 14;
  const INK = "#566266", GRAY = "#8a979b", LAND = "#f8fafa", BORDER = "#c5cdcf";
  const UNSHADED = -1;
  // Dots are drawn in twentieths, since whole numbers are much quicker to write.
  const FINE = 20;
  const svg = figure.querySelector("svg"), ring = figure.querySelector(".sheet i");
  const pointed = document.getElementById("pointed"), city = figure.dataset.place;
  const drawn = (tag, attributes, ...children) => {
    const node = document.createElementNS(svg.namespaceURI, tag);
    for (const name in attributes) node.setAttribute(name, attributes[name]);
    node.append(...children);
    return node;
  };
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT + KEY_HEIGHT}`);

  // A value at a cut takes the shade further from zero. A bound is shaded only if it fits one.
  const shadeOf = (cuts, value) => {
    const [low, high] = span(value) ?? [];
    if (low === undefined || cuts.some((cut) => low < cut && cut < high)) return UNSHADED;
    return cuts.filter((cut) => (cut < 0 ? low > cut : low >= cut)).length;
  };

  const headline = (table, field, sizes, kind) => {
    const sum = (some) => some.reduce((total, size) => total + size, 0), total = sum(sizes);
    if (!total) return "None of these schools has a figure to map";
    const at = (size) => `${number(size)} of ${number(total)} ${kind}`, { subject, year } = table;
    if (field.kind === "percent") {
      const top = sizes.findLastIndex(Boolean);
      const level = top ? `${field.cuts[top - 1]}% or more` : `under ${field.cuts[0]}%`;
      return `${subject} was ${level} at ${at(sizes[top])} in ${year}`;
    }
    const step = `${field.cuts[2]} point${field.cuts[2] === 1 ? "" : "s"} or more`;
    const up = at(sum(sizes.slice(3))), down = number(sum(sizes.slice(0, 2)));
    if (field.move) return `${subject} rose ${step} at ${up} from ${field.against} to ${year}, and fell as much at ${down}`;
    const against = field.against === "expected" ? "the expected rate" : "that at similar schools";
    return `${subject} was ${step} above ${against} at ${up} in ${year}, and as far below at ${down}`;
  };

  const key = (field, shades, unshaded) => {
    const width = 52, left = (WIDTH - shades.length * width) / 2;
    const label = (cut) => (field.kind === "percent" ? `${cut}%` : `${cut > 0 ? "+" : "−"}${Math.abs(cut)}`);
    const text = (x, y, anchor, words) => drawn("text", { x, y, "text-anchor": anchor }, words);
    return drawn("g", { transform: `translate(0 ${HEIGHT})`, fill: INK, "font-size": 11, "font-family": "Helvetica, Arial, sans-serif" },
      text(left, 13, "start", field.heading + (field.kind === "signed" ? ", points" : "")),
      ...shades.map((fill, at) => drawn("rect", { x: left + at * width, y: 19, width, height: 10, fill, stroke: INK, "stroke-width": 0.4 })),
      ...field.cuts.map((cut, at) => text(left + (at + 1) * width, 42, "middle", label(cut))),
      unshaded ? text(WIDTH - left, 13, "end", "× Not shaded") : "");
  };

  let outlines;
  const land = (rings, { a, d, e, f }) => {
    outlines ??= drawn("path", { d: rings.map((points) => `M${points.join("L")}Z`).join(""), fill: LAND, stroke: BORDER, "fill-rule": "evenodd" });
    outlines.setAttribute("transform", `matrix(${[a, 0, 0, d, e, f]})`);
    outlines.setAttribute("stroke-width", -0.7 / d);
    return outlines;
  };

  // A path for each shade, whose dots are strokes of no length, stays quick with tens of thousands.
  const marks = (dots, size, shades) => {
    const whole = (length) => Math.round(length * FINE), arm = whole(size / 4);
    const cross = `m${-arm} ${-arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
    const paths = shades.map(() => "");
    let crosses = "";
    for (const { x, y, shade } of dots) {
      if (shade === UNSHADED) crosses += `M${whole(x)} ${whole(y)}${cross}`;
      else paths[shade] += `M${whole(x)} ${whole(y)}h1`;
    }
    const stroke = (d, colour, width) => drawn("path", { d, stroke: colour, "stroke-width": whole(width) });
    return drawn("g", { class: "dots", fill: "none", "stroke-linecap": "round", transform: `scale(${1 / FINE})` },
      stroke(crosses, GRAY, size / 7),
      size > 2 ? stroke(paths.join(""), INK, size) : "",
      ...paths.map((d, shade) => stroke(d, shades[shade], size > 2 ? size * 0.85 : Math.max(size, 1.2))));
  };

  const note = (selection, schools, own, missing) => {
    const { table } = selection, { notes, cautions } = table.field;
    const filters = filtersInWords(selection), cited = new Set([...new Set(own.map(notes.of))].flat());
    const cautioned = own.filter((school) => cautions.of(school).length).length;
    return [
      filters.length && `${filters.join(". ")}.`,
      `${table.title}. Each mark is a school. Where they crowd, marks are pushed apart.`,
      own.length < schools.length && `Not shaded: ${count(schools.length - own.length)} of another sector or with no usable figure.`,
      missing && `Not on the map, for lack of coordinates: ${count(missing)}.`,
      cautioned && `Shaded, with a caution such as few students: ${count(cautioned)}.`,
      ...table.remarks, ...table.general_notes.filter((text) => cited.has(text)),
    ].filter(Boolean).join(" ");
  };

  let shown = { dots: [] };
  allSchools.drawMap = (selection, schools) => {
    const { table, choices } = selection, { sector, doubted, longitude, latitude } = table.field;
    const field = table.field[selection.map], shades = table.shades[field.kind];
    // Sectors count students differently, so only the first is shaded.
    const first = sector.of(schools[0]);
    const byValue = field.values.map((value) => shadeOf(field.cuts, value));
    const shade = (school) => (sector.of(school) === first && !doubted.of(school) ? byValue[field.codes[school]] : UNSHADED);
    const own = schools.filter((school) => shade(school) !== UNSHADED), sizes = shades.map(() => 0);
    for (const school of own) sizes[shade(school)]++;

    // In order of name, so that sorting the table moves no dot.
    const placed = [...Uint32Array.from(schools).sort()].filter((school) => longitude.of(school) !== null && latitude.of(school) !== null);
    const sheet = drawn("svg", { width: WIDTH, height: HEIGHT });
    shown = { table, field, dots: [] };
    if (placed.length) {
      const { dots, size, projection } = placeDots(placed.map((school) => [longitude.of(school), latitude.of(school)]), WIDTH, HEIGHT);
      shown.dots = dots.map(([x, y], at) => ({ x, y, school: placed[at], shade: shade(placed[at]) }));
      sheet.append(land(table.rings, projection), marks(shown.dots, size, shades));
    }
    svg.replaceChildren(sheet, key(field, shades, own.length < schools.length));

    const isNarrowed = filtersInWords(selection).length > choices.has("sector");
    const kind = `${isNarrowed ? "selected " : ""}${lowerFirst(sector.words.get(first) ?? "schools")}`;
    const finding = headline(table, field, sizes, kind);
    const places = ["district", "region"].filter((each) => choices.has(each))
      .map((each) => choices.get(each).map((value) => table.field[each].words.get(value)).join(" and "));
    Object.assign(figure.dataset, { name: `map-${table.name}`, place: [...places, city].join(", ") });
    figure.querySelector("figcaption b").replaceChildren(...withWholeYears(finding));
    svg.setAttribute("aria-label", `A map of the schools that the table lists. ${finding}.`);
    figure.querySelector(".note").textContent = note(selection, schools, own, schools.length - placed.length);
    figure.querySelector(".source").textContent = `Source: ${table.credits[first] ?? Object.values(table.credits)[0]}`;
    pointed.textContent = "Click or tap a dot for the school’s name and page.";
    ring.hidden = true;
    held = false;
    figure.dispatchEvent(new Event("redrawn"));
  };

  const point = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    const distance = (dot) => Math.hypot(dot.x - x, dot.y - y), { table, field } = shown;
    const [dot] = shown.dots.filter((each) => distance(each) < REACH).sort((a, b) => distance(a) - distance(b));
    if (!dot) return;
    const { name, cautions, rate } = table.field, { school } = dot;
    const figures = [...new Set([rate, field])].map((each) => `${each.heading}: ${each.text(school)}`);
    pointed.replaceChildren(make("a", { href: pageOf(table, school) }, name.of(school)), make("br"),
      [...figures, ...cautions.of(school)].join(" · "));
    Object.assign(ring.style, { left: `${100 * dot.x / WIDTH}%`, top: `${100 * dot.y / (HEIGHT + KEY_HEIGHT)}%` });
    ring.hidden = false;
  };
  // A click holds the name, so that the pointer can cross other dots on its way to the link.
  let held = false;
  svg.onclick = (event) => { point(event); held = true; };
  svg.onmousemove = (event) => held || point(event);
  svg.onmouseleave = () => (held = false);
})();
