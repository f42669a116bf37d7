"""Scripts that measure a page as the browser laid it out. Each returns nothing when all is well."""

OPEN_DETAILS = "document.querySelectorAll('details').forEach((details) => (details.open = true))"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
CUT_OFF = """() => [...document.querySelectorAll('svg text')].filter((text) => {
  const svg = text.closest('svg'), clips = getComputedStyle(svg).overflow !== 'visible';
  const own = text.getBoundingClientRect();
  const all = (clips ? svg : document.body).getBoundingClientRect();
  return own.width && (own.left < all.left - 2 || own.right > all.right + 2
    || own.top < all.top - 2 || own.bottom > all.bottom + 2);
}).map((text) => text.textContent)"""
# A line's box is taller than its letters, so a sixth is taken off its top and bottom.
OVERLAPS = """() => [...document.querySelectorAll('svg:not(svg svg)')].flatMap((svg) => {
  const lines = [...svg.querySelectorAll('text, tspan')].flatMap((label) =>
    [...label.childNodes].filter((node) => node.data?.trim()).map((node) => {
      const range = new Range();
      range.selectNode(node);
      const { left, right, top, bottom, width, height } = range.getBoundingClientRect();
      const spare = Math.min(width, height) / 6;
      const shown = width && getComputedStyle(label).opacity !== '0';
      return shown && { text: node.data, left, right, top: top + spare, bottom: bottom - spare };
    })).filter(Boolean);
  return lines.flatMap((a, at) => lines.slice(at + 1).filter((b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5
  ).map((b) => `${a.text} / ${b.text}`));
})"""
