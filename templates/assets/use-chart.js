// "Use this chart": SVG, PNG, CSV and an iframe snippet, all made from the figure on the page.
(() => {
  const WIDTH = 600, MARGIN = 16, PNG_SCALE = 2, FONT = "Helvetica, Arial, sans-serif";
  const warnings = document.body.dataset.warnings;
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const drawn = (tag, attributes, ...children) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const name in attributes) element.setAttribute(name, attributes[name]);
    element.append(...children);
    return element;
  };
  const tidy = element => element.textContent.trim().replace(/\s+/g, " ");

  // Away from its page, a chart must say where it is about, and whether it is preliminary.
  function wordsOf(figure) {
    const [headline, note, source] = ["figcaption", ".note", ".source"].map(part => tidy(figure.querySelector(part)));
    return { headline: `${figure.dataset.place}: ${figure.dataset.headline ?? headline}`, note: `${warnings} ${note}`.trim(), source };
  }

  function wrapped(text, font) {
    const ruler = Object.assign(make("canvas").getContext("2d"), { font });
    const lines = [];
    for (const word of text.split(" ")) {
      const longer = `${lines.at(-1)} ${word}`;
      if (lines.length && ruler.measureText(longer).width <= WIDTH - 2 * MARGIN) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  }

  function svgOf(figure) {
    const { headline, note, source } = wordsOf(figure);
    const svg = drawn("svg", { "font-family": FONT, role: "img" }, drawn("title", {}, headline),
      drawn("rect", { width: "100%", height: "100%", fill: "#fff" }));
    let y = MARGIN / 2;
    const write = (text, size, weight, fill) => {
      for (const line of wrapped(text, `${weight} ${size}px ${FONT}`)) {
        y += size * 1.35;
        svg.append(drawn("text", { x: MARGIN, y, "font-size": size, "font-weight": weight, fill }, line));
      }
    };
    write(headline, 19, 700, "#1c2426");
    const chart = figure.querySelector("svg"), box = chart.viewBox.baseVal;
    const width = WIDTH - 2 * MARGIN, height = Math.round(width * box.height / box.width);
    svg.append(drawn("svg", { x: MARGIN, y: y + 12, width, height, viewBox: chart.getAttribute("viewBox"), overflow: "visible" },
      ...chart.cloneNode(true).childNodes));
    y += height + 18;
    for (const text of [note, source]) write(text, 12.5, 400, "#566266");
    const size = { width: WIDTH, height: Math.ceil(y + MARGIN) };
    for (const name in size) svg.setAttribute(name, size[name]);
    svg.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
    return { ...size, text: new XMLSerializer().serializeToString(svg) };
  }

  async function pngOf(figure) {
    const { width, height, text } = svgOf(figure);
    const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
    await image.decode();
    const canvas = make("canvas", { width: width * PNG_SCALE, height: height * PNG_SCALE });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise(resolve => canvas.toBlob(resolve));
  }

  // Datawrapper wants one header row and bare numbers, so all the words go in the last columns.
  function csvOf(figure) {
    const { headline, note, source } = wordsOf(figure);
    const table = (document.getElementById(figure.dataset.table) ?? figure).querySelector("table");
    const [header, ...rows] = [...table.rows].map(row => [...row.cells]);
    const quoted = text => `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
    const isPercent = at => rows.some(row => /^[\d.]+%$/.test(tidy(row[at])));
    const headings = header.map((cell, at) => tidy(cell) + (at && isPercent(at) ? " (%)" : ""));
    const lines = rows.map((row, place) => {
      const notes = place ? [] : [note];
      const cells = row.map(tidy).map((text, at) => {
        if (at === 0 || header[at].matches(".text")) return quoted(text);
        if (/^[+−]?[\d,.]+%?$/.test(text)) return text.replace("−", "-").replace(/[+,%]/g, "");
        if (text && text !== "–") notes.push(`${tidy(header[at])}: ${text}.`);
        return "";
      });
      return [...cells, ...[place ? "" : headline, notes.join(" "), place ? "" : source].map(quoted)];
    });
    return ["\ufeff" + [...headings, "Headline", "Notes", "Source"].map(quoted), ...lines, ""].join("\n");
  }

  function snippetOf(address, title) {
    const frame = make("iframe", { src: new URL(address, document.baseURI), title, height: 520 });
    frame.setAttribute("style", "width:100%;max-width:640px;border:0");
    return `${frame.outerHTML}\n<script>addEventListener("message",e=>{for(const f of document.querySelectorAll("iframe"))` +
      `if(f.contentWindow===e.source&&e.data.schoolpeersHeight)f.height=e.data.schoolpeersHeight})</script>`;
  }

  function snippetBox(address, title) {
    const text = make("textarea", { readOnly: true, rows: 4, value: snippetOf(address, title), onfocus: () => text.select() });
    // A school's charts have no embeds of their own.
    const what = address.includes("embed/index.html") ? "the readers’ look-up" : "it";
    return make("label", { className: "snippet" }, `To embed ${what}, paste this into your article`, text);
  }

  function offer(figure) {
    const button = (kind, type, content) => make("button", {
      type: "button",
      async onclick() {
        const href = URL.createObjectURL(new Blob([await content()], { type }));
        make("a", { href, download: `${figure.dataset.name}.${kind}` }).click();
      },
    }, kind.toUpperCase());
    const snippet = make("div");
    const writeSnippet = () => figure.dataset.embed && snippet.replaceChildren(snippetBox(figure.dataset.embed, wordsOf(figure).headline));
    writeSnippet();
    // A figure that a script draws sends this when it changes, and brings its own `csv()`.
    figure.addEventListener("redrawn", writeSnippet);
    figure.append(make("details", { className: "use screen" },
      make("summary", {}, "Use this chart"),
      make("p", { className: "actions" }, "Save as",
        button("svg", "image/svg+xml", () => svgOf(figure).text),
        button("png", "image/png", () => pngOf(figure)),
        button("csv", "text/csv", () => figure.csv?.() ?? csvOf(figure))),
      snippet));
  }

  document.querySelectorAll("figure[data-name]").forEach(offer);
  // A script that adds a figure sends this from it.
  document.addEventListener("figureadded", event => offer(event.target));
  // Any other element can hold a snippet: <div data-snippet="ADDRESS" title="...">.
  for (const place of document.querySelectorAll("[data-snippet]")) place.append(snippetBox(place.dataset.snippet, place.title));
})();
