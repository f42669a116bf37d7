// The readers' look-up: embed/index.html?school=ID&outcome=KEY&lang=es. A school's file names
// phrases and gives their values; this puts them into the reader's language.
(() => {
  const { root, make, load } = schoolpeers;
  const [form, notice, panel] = ["search", "notice", "school"].map((id) => document.getElementById(id));
  const settings = JSON.parse(document.getElementById("settings").textContent);
  const asked = (name) => new URLSearchParams(location.search).get(name)?.trim() ?? "";

  const code = asked("lang").toLowerCase();
  const language = [code, code.split(/[-_]/)[0], "en"].find((each) => Object.hasOwn(settings.languages, each));
  const [phrases, ownTerms] = settings.languages[language];
  const terms = new Map(Object.entries(ownTerms));
  const isTranslated = (text) => !text || language.split("-")[0] === "en" || terms.has(text);
  // Words before a number are translated by themselves: "over 95%", "District 7", "grades K".
  const term = (text) => terms.get(text) ?? text.replace(/^\D+(?= \S*[\dK]\S*$)/, (words) => terms.get(words) ?? words);
  const fill = (phrase, values) => phrases[phrase].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const say = (phrase, values) => fill(phrase, values).replace(/^./, (first) => first.toUpperCase());
  const translated = (values) => Object.fromEntries(Object.entries(values).map(([name, text]) => [name, term(text)]));
  const inEnglish = (text) => make("span", {}, `${phrases.in_english} `, make("span", { lang: "en" }, text));
  const paragraph = (className, parts) => make("p", { className }, ...parts.flatMap((part) => [part, " "]));

  // An outcome that is not wholly translated is defined in English, so that it is never misstated.
  function rateSentence({ who, phrase, definition }, values) {
    const predicate = [phrase, definition].filter(Boolean);
    if ([who, ...predicate].every(isTranslated)) {
      return [say("rate", { ...values, who: term(who), predicate: predicate.map(term).join(", ") })];
    }
    return [say("rate_untranslated", values), inEnglish(`“The share of ${who} who ${predicate.join(", ")}.”`)];
  }

  function plotOf(svg, values, hasAverage) {
    const figure = make("figure", { innerHTML: svg });
    figure.querySelector("svg").setAttribute("aria-label", say("plot", values));
    const marks = ["own", "others", ...(hasAverage ? ["average"] : [])];
    figure.append(make("p", { className: "key" }, ...marks.map((mark) => make("span", { className: mark }, phrases[`key_${mark}`]))));
    return figure;
  }

  // The fields are those of `Result`, in schoolpeers/views/lookup.py.
  function answerOf([[key, page, printed, headline, numbers, sentences, doubts, source, caveats], svg]) {
    const outcome = settings.outcomes[key];
    const values = {
      noun: isTranslated(outcome.noun) ? term(outcome.noun) : phrases.any_noun,
      source: fill("source_unnamed", settings),
      analyst: settings.analyst,
      ...translated(printed),
    };
    const hasRate = numbers.length > 0;
    const hasAverage = numbers.some(([label]) => label === "similar" || label === "closest");
    return [
      make("h3", {}, say(headline, values)),
      hasRate && make("dl", { className: "numbers" }, ...numbers.map(([label, number]) =>
        make("div", {}, make("dt", {}, fill(label, values)), make("dd", {}, term(number))))),
      svg && plotOf(svg, values, hasAverage),
      paragraph("sentences", [...(hasRate ? rateSentence(outcome, values) : []), ...sentences.map((phrase) => say(phrase, values))]),
      doubts.length && paragraph("caution", doubts.map(([phrase, own]) => say(phrase, { ...values, ...translated(own) }))),
      paragraph("source", [say(source, values), ...caveats.map((text) => (isTranslated(text) ? term(text) : inEnglish(text)))]),
      make("a", { href: root + page }, phrases.more),
    ].filter(Boolean);
  }

  const tell = (message) => Object.assign(notice, { textContent: message, hidden: !message });
  let chosenOutcome = asked("outcome").toLowerCase();

  function show({ name, place, results }) {
    const keys = results.map(([[key]]) => key);
    const answer = make("div");
    const buttons = keys.map((key) => {
      const title = settings.outcomes[key].name;
      return make("button", { type: "button", lang: isTranslated(title) ? language : "en", onclick: () => choose(chosenOutcome = key) }, term(title));
    });
    const choose = (key) => {
      const at = Math.max(keys.indexOf(key), 0);
      tell(key && key !== keys[at] ? phrases.outcome_lacking : "");
      buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === at));
      answer.replaceChildren(...answerOf(results[at]));
    };
    const choices = make("div", { className: "actions outcomes", hidden: keys.length < 2 }, ...buttons);
    choices.setAttribute("role", "group");
    choices.setAttribute("aria-label", phrases.outcomes);
    choose(chosenOutcome);
    panel.replaceChildren(make("h2", {}, name), make("div", { className: "small" }, term(place)), choices, answer);
  }

  const loadFile = (id) => load(`schools/${encodeURIComponent(id)}/lookup.js`).then(() => window.lookupSchool);
  // Only the list of schools can tell a wrong id, or one in another case, from a failed connection.
  async function loadSchool(id) {
    try {
      return await loadFile(settings.idsAreUpperCase ? id.toUpperCase() : id);
    } catch {
      if (!window.searchRows) await load("assets/search-data.js");
      const row = searchRows.find(([own]) => own.toLowerCase() === id.toLowerCase());
      return row && loadFile(row[0]);
    }
  }

  let wanted;
  async function open(id) {
    wanted = id;
    let problem = say("school_unknown", { id });
    const school = await loadSchool(id).catch(() => { problem = phrases.school_failed; });
    if (wanted !== id) return;
    if (school) return show(school);
    panel.replaceChildren();
    tell(problem);
  }

  document.documentElement.lang = language;
  document.title = document.querySelector("h1").textContent = phrases.title;
  const warnings = [settings.isPreview && phrases.preliminary, settings.isFictional && phrases.fictional];
  document.querySelector(".banner")?.replaceChildren(warnings.filter(Boolean).join(" "));
  form.querySelector("label").textContent = phrases.search;
  form.querySelector("ul").setAttribute("aria-label", phrases.search_list);
  form.elements.q.placeholder = phrases.search_hint;
  form.words = {
    found: (count) => say("search_found", { count }),
    none: phrases.search_none,
    failed: phrases.search_failed,
    detail: (text) => text.split(/ (·|to) /).map(term).join(" "),
  };
  form.pick = open;
  form.hidden = false;
  if (asked("school")) open(asked("school"));
})();
