// All schools: where each school's dot goes on the map. No dot covers another.
(() => {
  const MARGIN = 16, LEAST_DEGREES = 0.02;
  // The dots together cover about this part of the map, but none is wider than WIDEST.
  const COVER = 0.13, WIDEST = 7.5;
  const ROW = Math.sqrt(3) / 2;

  // Fits the points, with a degree of longitude as much shorter as it is at their latitude.
  const fit = (points, width, height) => {
    const extent = (axis) => points.reduce(([low, high], point) =>
      [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]);
    const [west, east] = extent(0), [south, north] = extent(1);
    const squeeze = Math.cos(((south + north) / 2) * Math.PI / 180);
    const scale = Math.min((width - 2 * MARGIN) / Math.max((east - west) * squeeze, LEAST_DEGREES),
      (height - 2 * MARGIN) / Math.max(north - south, LEAST_DEGREES));
    return new DOMMatrix().translate(width / 2, height / 2).scale(scale * squeeze, -scale)
      .translate(-(west + east) / 2, -(south + north) / 2);
  };

  // Steps on a honeycomb, as [columns, rows], nearest first. Each row is half a column further right.
  let steps = [], reach = -1;
  const step = (at) => {
    while (at >= steps.length) {
      reach = 2 * reach + 10;
      steps = [];
      for (let rows = -2 * reach; rows <= 2 * reach; rows++) {
        for (let columns = -2 * reach; columns <= 2 * reach; columns++) {
          const squared = columns * columns + columns * rows + rows * rows;
          if (squared <= reach * reach) steps.push([columns, rows, squared]);
        }
      }
      steps.sort((a, b) => a[2] - b[2]);
    }
    return steps[at];
  };

  // Each [longitude, latitude] takes the nearest free cell, so a building's schools form a cluster.
  allSchools.placeDots = (points, width, height) => {
    const projection = fit(points, width, height), { a, d, e, f } = projection;
    const size = Math.min(WIDEST, Math.sqrt(COVER * width * height / points.length));
    const across = Math.ceil((width + height) / size) + 2, cells = across * across;
    const taken = new Uint8Array(cells), tried = new Uint32Array(cells);
    const cell = (column, row) => row * across + column + (row >> 1);
    const dots = points.map(([longitude, latitude]) => {
      const homeRow = Math.round((d * latitude + f) / size / ROW);
      const homeColumn = Math.round((a * longitude + e) / size - homeRow / 2);
      for (;;) {
        const [columns, rows] = step(tried[cell(homeColumn, homeRow)]++);
        const column = homeColumn + columns, row = homeRow + rows;
        const x = (column + row / 2) * size, y = row * ROW * size;
        if (x < size || x > width - size || y < size || y > height - size || taken[cell(column, row)]) continue;
        taken[cell(column, row)] = 1;
        return [x, y];
      }
    });
    return { dots, size, projection };
  };
})();
