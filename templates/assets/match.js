// Finds schools as people type them: "ps15 manhattan", "P.S. 015", "01m015", "stuyvesent".
window.makeFinder = (rows) => {
  // A word of the name counts for more than one of the place, and that for more than a number
  // outside the name: in "ps 15 brooklyn", 15 is the school and not its district.
  const NAME = 3, DETAIL = 2, OTHER = 1;
  const EXACT = 1, PREFIX = 0.7, TYPO = 0.5, NUMBER_PREFIX = 0.2;
  const FILLER = new Set(["the", "of", "for", "and", "at", "in", "school"]);
  const ALSO = {
    high: ["hs"], hs: ["high"], middle: ["ms"], ms: ["is", "jhs", "middle"], is: ["ms", "jhs"],
    jhs: ["ms", "is"], ps: ["public"], saint: ["st"], st: ["saint", "street"], street: ["st"],
  };

  const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();
  const squeeze = (text) => plain(text).replace(/[^\p{L}\d]/gu, "");
  const words = (text) =>
    plain(text)
      .replace(/\b([a-z])[. ]+(?=[a-z](?![a-z]))/g, "$1")
      .replace(/\b0+(?=\d)|([a-z])0+(?=\d)/g, "$1 ")
      .match(/\d+|\p{L}+/gu) ?? [];

  // For each word, the entries that hold it and with what weight, flat: entry, weight, entry…
  const holders = new Map();
  const entries = rows.map(([id, name, detail, other, students, path], at) => {
    const hold = (word, weight) => holders.get(word)?.push(at, weight) ?? holders.set(word, [at, weight]);
    const named = words(name);
    for (const word of named) {
      hold(word, NAME);
      if (Object.hasOwn(ALSO, word)) ALSO[word].forEach((same) => hold(same, DETAIL));
    }
    for (const word of words(detail)) hold(word, word[0] <= "9" ? OTHER : DETAIL);
    for (const word of words(other)) hold(word, OTHER);
    return { id, name, detail, students, path, code: squeeze(id), phrase: `${named.join(" ")} `, joined: named.join("") };
  });
  // Among equal matches the larger school comes first: it is the one more often meant.
  const bySize = [...entries.keys()].sort((a, b) => entries[b].students - entries[a].students);

  // Whether one letter dropped, added, changed or swapped makes `typed` the start of `word`.
  const nearly = (typed, word) => {
    let i = 0;
    while (i < typed.length && typed[i] === word[i]) i++;
    return word.startsWith(typed.slice(i + 1), i + 1) || word.startsWith(typed.slice(i + 1), i)
      || word.startsWith(typed.slice(i), i + 1)
      || (typed[i] === word[i + 1] && typed[i + 1] === word[i] && word.startsWith(typed.slice(i + 2), i + 2));
  };
  const closeness = (typed, word, isLast, typos) => {
    if (word === typed) return EXACT;
    if (typed[0] <= "9") return isLast && word.startsWith(typed) ? NUMBER_PREFIX : 0;
    if (word.startsWith(typed)) return PREFIX;
    return typos && typed.length > 3 && nearly(typed, word) ? TYPO : 0;
  };

  // Each entry's score, or -Infinity where one of the words is missing.
  const scoreWords = (typed, typos) => {
    const totals = new Float32Array(entries.length);
    typed.forEach((part, position) => {
      const best = new Float32Array(entries.length).fill(-Infinity);
      for (const [word, held] of holders) {
        const close = closeness(part, word, position === typed.length - 1, typos);
        for (let i = 0; close && i < held.length; i += 2) best[held[i]] = Math.max(best[held[i]], close * held[i + 1]);
      }
      best.forEach((score, at) => (totals[at] += score));
    });
    return totals;
  };

  const search = (query, typos) => {
    const typed = words(query);
    const telling = typed.filter((word) => !FILLER.has(word));
    const needed = telling.length ? telling : typed;
    const scores = scoreWords(needed, typos);
    const phrase = `${typed.join(" ")} `, code = squeeze(query), hasDigit = /\d/.test(code);
    const full = NAME * needed.length;
    const pairs = typed.slice(1).map((word, i) => `${typed[i]} ${word} `);
    entries.forEach((entry, at) => {
      // Words that stand together in the name as they were typed break a tie.
      if (scores[at] > 0) for (const pair of pairs) scores[at] += entry.phrase.includes(pair) / typed.length;
      if (entry.code === code) scores[at] = full + 3;
      else if (entry.phrase === phrase) scores[at] = full + 2;
      else if (entry.phrase.startsWith(phrase)) scores[at] = full + 1;
      else if (!hasDigit && entry.phrase.startsWith(phrase.trimEnd())) scores[at] = full + 0.9;
      else if (scores[at] < full) {
        // Part of an id ("x351"), or a name spaced another way ("la guardia").
        const partOfId = hasDigit && code.length > 3 && entry.code.includes(code);
        const respaced = !hasDigit && code.length > 5 && entry.joined.includes(code);
        if (partOfId || respaced) scores[at] = Math.max(scores[at], partOfId ? full : full - 1);
      }
    });
    return bySize.filter((at) => scores[at] > 0).sort((a, b) => scores[b] - scores[a]).map((at) => entries[at]);
  };

  // A typo is assumed only where the words as typed match nothing.
  return (query) => {
    if (!words(query).length) return [];
    const found = search(query, false);
    // An id means one school, unless it is short enough to be a number in others' names.
    if (found[0]?.code.length > 3 && found[0].code === squeeze(query)) return found.filter((entry) => entry.code === found[0].code);
    return found.length ? found : search(query, true);
  };
};
