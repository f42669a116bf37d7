// The map of the schools shown. A canvas stays quick with tens of thousands of dots.
window.makeMap = (figure, rings, { year, sectorNames, percent, count }) => {
  const { make, schoolUrl } = schoolpeers;
  const STEP = 15, SHADES = 5, MARGIN = 14, REACH = 14, LEAST_DEGREES = 0.02;
  const canvas = figure.querySelector("canvas");
  const pen = canvas.getContext("2d");
  const colour = (name) => getComputedStyle(figure).getPropertyValue(name);
  const accent = colour("--accent");
  const mixes = ["12%, #fff", "38%, #fff", "70%, #fff", "95%, #000", "40%, #000"];
  const shades = mixes.map((mix) => `color-mix(in srgb, ${accent} ${mix})`);
  const shadeOf = (school) => Math.min(SHADES - 1, Math.floor(school.rate / STEP));
  const swatch = (fill, text) => make("li", {}, make("i", { style: `background:${fill}` }), text);
  figure.querySelector(".key").append(
    ...shades.map((fill, i) => swatch(fill,
      i === 0 ? `Under ${STEP}%` : i === SHADES - 1 ? `${i * STEP}% or more` : `${i * STEP} to ${(i + 1) * STEP}%`)),
    make("li", {}, make("b", {}, "×"), sectorNames.size > 1 ? "No rate, or another sector" : "No rate"));

  let schools = [];
  let dots = [];

  // Fits the schools, with a degree of longitude as much shorter as it is at their latitude.
  const projection = (placed, size) => {
    const extent = (key) => placed.reduce(([low, high], school) =>
      [Math.min(low, school[key]), Math.max(high, school[key])], [Infinity, -Infinity]);
    const [west, east] = extent("longitude"), [south, north] = extent("latitude");
    const squeeze = Math.cos(((south + north) / 2) * Math.PI / 180);
    const scale = (size - 2 * MARGIN) / Math.max((east - west) * squeeze, north - south, LEAST_DEGREES);
    return (longitude, latitude) => [
      size / 2 + (longitude - (west + east) / 2) * squeeze * scale,
      size / 2 - (latitude - (south + north) / 2) * scale,
    ];
  };

  const drawBoundaries = (project) => {
    pen.beginPath();
    for (const ring of rings) ring.forEach((point, i) => pen[i ? "lineTo" : "moveTo"](...project(...point)));
    Object.assign(pen, { fillStyle: colour("--wash"), strokeStyle: colour("--context"), lineWidth: 0.6 });
    pen.fill("evenodd");
    pen.stroke();
  };

  // Each kind of dot is drawn once and then stamped, which is several times quicker than arcs.
  const stamp = (radius, fill) => {
    const side = Math.ceil((2 * radius + 2) * devicePixelRatio);
    const brush = make("canvas", { width: side, height: side }).getContext("2d");
    brush.translate(side / 2, side / 2);
    brush.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(brush, { fillStyle: fill, strokeStyle: colour("--muted"), lineWidth: fill ? 0.5 : 0.8 });
    const arm = radius * 0.7;
    const shape = new Path2D(fill ? "" : `M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`);
    if (fill) shape.arc(0, 0, radius, 0, 2 * Math.PI);
    brush.fill(shape);
    brush.stroke(shape);
    return brush.canvas;
  };

  const draw = () => {
    const size = canvas.clientWidth;
    const placed = schools.filter((school) => school.latitude !== null && school.longitude !== null);
    const shaded = schools[0]?.sector;
    const missing = schools.length - placed.length;
    figure.querySelector("figcaption span").textContent =
      (schools.length ? `${sectorNames.get(shaded)} are shaded by their rate in ${year}.` : "")
      + (missing ? ` Not on the map, for lack of coordinates: ${count(missing)}.` : "");
    canvas.width = canvas.height = size * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    dots = [];
    if (!placed.length) return;
    const project = projection(placed, size);
    drawBoundaries(project);
    const radius = placed.length > 5000 ? 1.5 : placed.length > 700 ? 2.6 : placed.length > 150 ? 3.6 : 5;
    const stamps = [null, ...shades].map((fill) => stamp(radius, fill));
    const side = stamps[0].width / devicePixelRatio;
    // In order of name, not of the table: sorting by rate must not pile one shade on top.
    dots = placed
      .map((school) => ({
        school,
        point: project(school.longitude, school.latitude),
        kind: school.sector === shaded && school.rate !== null ? shadeOf(school) + 1 : 0,
      }))
      .sort((a, b) => !b.kind - !a.kind || a.school.at - b.school.at);
    for (const { point: [x, y], kind } of dots) pen.drawImage(stamps[kind], x - side / 2, y - side / 2, side, side);
  };

  // Schools that share a building share a dot, so all of those at the nearest point are named.
  const point = ({ offsetX, offsetY }) => {
    const distance = ({ point: [x, y] }) => Math.hypot(x - offsetX, y - offsetY);
    const near = dots.filter((dot) => distance(dot) < REACH).sort((a, b) => distance(a) - distance(b));
    const here = near.filter((dot) => distance(dot) === distance(near[0])).map((dot) => dot.school);
    if (here.length) {
      document.getElementById("pointed").replaceChildren(...here.map((school) =>
        make("span", {}, make("a", { href: schoolUrl(school.id) }, school.name), `, ${percent(school.rates[0])}`)));
    }
  };
  // A click holds the names, so that the pointer can cross other dots on its way to the link.
  let held = false;
  canvas.onclick = (event) => { point(event); held = true; };
  canvas.onmousemove = (event) => held || point(event);
  canvas.onmouseleave = () => (held = false);

  let waiting;
  const soon = () => { clearTimeout(waiting); waiting = setTimeout(draw, 60); };
  new ResizeObserver(soon).observe(figure.parentNode);
  return (shown) => { schools = shown; soon(); };
};
