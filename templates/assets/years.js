// Browsers break a line inside "2024-25", and no style stops them. A special hyphen would be
// copied into stories and missed by Find, so each year is wrapped instead.
(() => {
  const YEAR = /(\b\d{4}-\d\d\b)/;
  const prose = document.querySelectorAll("main :is(p, li, dd, dt, figcaption > *, p > b)");
  for (const text of [...prose].flatMap((block) => [...block.childNodes])) {
    if (text.nodeType !== Node.TEXT_NODE || !YEAR.test(text.data)) continue;
    text.replaceWith(...text.data.split(YEAR).map((part, at) =>
      at % 2 ? Object.assign(document.createElement("span"), { className: "year", textContent: part }) : part));
  }
})();
