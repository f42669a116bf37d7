// Revision 2. A copy must keep this line, by which a build knows that it fits the pages.
// Makes each search form a combobox. The matcher and its data load on first use.
(() => {
  const root = document.body.dataset.root;
  const make = (tag, properties = {}, ...children) => {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  };
  const load = (path) =>
    new Promise((onload, onerror) => document.head.append(make("script", { src: root + path, onload, onerror })));
  const schoolUrl = (id) => `${root}schools/${encodeURIComponent(id)}/index.html`;

  let loading;
  const finder = () =>
    (loading ??= Promise.all([load("assets/match.js"), load("assets/search-data.js")])
      .then(() => makeFinder(searchRows, searchFolder))
      .catch((error) => { loading = null; throw error; }));
  window.schoolpeers = { root, make, load, schoolUrl, finder };

  const SHOWN = 8;
  for (const form of document.querySelectorAll("form.search")) {
    const input = form.elements.q;
    const list = make("ul", { id: `${form.id}-list`, hidden: true });
    const status = make("p", { className: "unseen" });
    const set = (node, attributes) => Object.entries(attributes).forEach((pair) => node.setAttribute(...pair));
    set(input, { role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id });
    set(list, { role: "listbox", "aria-label": "Matches" });
    set(status, { role: "status" });
    form.append(list, status);
    // A page in another language replaces these.
    form.words = {
      found: (count) => `Matches: ${count}`,
      none: "No school matches. Try fewer words.",
      failed: "Search could not load. Check your connection.",
      detail: (text) => text,
    };
    let shown = [];
    let active = 0;

    const activate = (index) => {
      active = index;
      [...list.children].forEach((option, i) => set(option, { "aria-selected": i === index }));
      set(input, { "aria-activedescendant": list.children[index].id });
    };
    const show = (matches, message = "") => {
      shown = matches;
      list.replaceChildren(...matches.map((match, i) => {
        const option = make("li", { id: `${list.id}-${i}`, onclick: () => choose(match) },
          make("b", {}, match.name), " ", make("span", {}, form.words.detail(match.detail)));
        set(option, { role: "option" });
        return option;
      }));
      list.hidden = !matches.length;
      set(input, { "aria-expanded": !list.hidden });
      input.removeAttribute("aria-activedescendant");
      if (matches.length) activate(0);
      status.textContent = message;
      status.className = message && list.hidden ? "" : "unseen";
    };
    const update = async () => {
      const find = await finder().catch(() => show([], form.words.failed));
      if (!find) return;
      const query = input.value.trim();
      const found = find(query).filter((match) => match.id || !form.pick);
      const matches = found.slice(0, SHOWN);
      if (found.length > SHOWN && !form.pick) {
        matches.push({ name: "See every match", detail: "in the list of all schools", path: `schools/index.html?q=${encodeURIComponent(query)}` });
      }
      if (document.activeElement === input) {
        show(matches, query && (found.length ? form.words.found(found.length) : form.words.none));
      }
    };
    // A page that sets `form.pick` gets the school's id, and is not left.
    const choose = (match) => {
      show([]);
      if (!form.pick) return location.assign(match.id ? schoolUrl(match.id) : root + match.path);
      input.value = "";
      form.pick(match.id);
    };

    show([]);
    input.onfocus = input.oninput = update;
    input.onblur = () => show([]);
    list.onmousedown = (event) => event.preventDefault();
    input.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step && (event.key !== "Escape" || list.hidden)) return;
      event.preventDefault();
      if (!step) return show([]);
      if (list.hidden) return update();
      activate((active + step + shown.length) % shown.length);
      list.children[active].scrollIntoView({ block: "nearest" });
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      if (list.hidden) await update();
      if (shown.length) choose(shown[active]);
    };
  }
})();
