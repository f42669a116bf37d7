// Revision 2. A copy must keep this line, by which a build knows that it fits the pages.
// Finds schools as people type them: "P.S. 9 in Brooklyn", "ps20k", "d9", "stuyvesent".
// `rows` and `folder` come from pages/search.py. What a city's ids mean is learnt from its rows.
window.makeFinder = (rows, folder = { name: "", idLabel: "", areaLabels: [], numberedAreas: [] }) => {
  // What a word is worth, by where it stands and by how well it matches.
  const NAME = 3, ID_NUMBER = 2.5, PLACE = 2, OTHER = 1;
  const EXACT = 1, SYNONYM = 0.8, PREFIX = 0.7, GUESS = 0.5;
  // Many schools share a number, so beside one the place decides, and not a name like the place's.
  const PLACE_BESIDE_NUMBER = 6;
  const LONGEST_QUERY = 200;
  const FILLER = new Set(["the", "of", "for", "and", "at", "in", "on", "school", "schools"]);
  const SYNONYMS = ["hs high", "ms is jhs middle intermediate", "jhs junior", "ps public",
    "es elem elementary", "st saint", "st street", "ave avenue", "mt mount", "ft fort", "jr junior",
    "acad academy", "prep preparatory", "ctr center", "intl international"].map((group) => group.split(" "));
  // A kind of school and its number: "ps is 78", "ps k 134", "middle school no 45".
  // Spelt out, a kind counts only at the start, since "Icahn Charter School 2" is not P.S. 2.
  const NUMBERED = /(\b(?:(?:[pimh]s|jhs|psis|psms|p|public school) )+|^(?:(?:middle|intermediate|junior|high|elementary|school) )+)(?:no |number )?([a-z] )?(\d+)\b(?! [a-z] \d)/;

  const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();
  const squeeze = (text) => plain(text).replace(/[^\p{L}\d]/gu, "");
  // "P.S. 009, W.E.B. Du Bois, 4th St" becomes "ps 9 web du bois 4 st".
  const tidy = (text) =>
    (plain(text).replace(/(\d)(st|nd|rd|th)\b/g, "$1").match(/\d+|\p{L}+/gu) ?? []).join(" ")
      .replace(/^the |\b0+(?=\d)/g, "")
      .replace(/\b(j h|[pimh]) s\b/g, (kind) => kind.replaceAll(" ", ""))
      .replace(/\b([a-z]) (?=[a-z]\b)/g, "$1");
  const split = (phrase) => phrase.match(/\S+/g) ?? [];
  const initials = (words) => words.map((word) => word[0]).join("");
  const hasDigit = (text) => /\d/.test(text);

  // Whether one letter dropped, added, changed or swapped makes `typed` the start of `word`.
  const nearly = (typed, word) => {
    let i = 0;
    while (i < typed.length && typed[i] === word[i]) i++;
    return word.startsWith(typed.slice(i + 1), i + 1) || word.startsWith(typed.slice(i + 1), i)
      || word.startsWith(typed.slice(i), i + 1)
      || (typed[i] === word[i + 1] && typed[i + 1] === word[i] && word.startsWith(typed.slice(i + 2), i + 2));
  };

  // "district 9", "dist 9", "d 9" and "csd 9" become one word, so the 9 matches no other number.
  const areaWords = ["district", ...folder.numberedAreas.map((label) => tidy(label).split(" ").at(-1))];
  const joinAreas = (phrase) =>
    phrase.replace(/(?:\bcommunity school )?(\p{L}+) (?:no |number )?(\d+)/gu, (whole, word, number) => {
      const stands = (area) => word.length > 2 && (area.startsWith(word) || (word.length > 5 && nearly(word, area)));
      const area = /^(d|[a-z]{0,3}sd)$/.test(word) ? "district" : areaWords.find(stands);
      return area ? area + number : whole;
    });

  // A place of several words also goes by its initials: "SI" for Staten Island.
  const placeTerms = new Map();
  for (const place of new Set(rows.flatMap((row) => row[6] ?? []))) {
    const words = split(joinAreas(tidy(place)));
    placeTerms.set(place, words.length > 1 ? [...words, initials(words)] : words);
  }

  const entries = rows.map(([id, name, detail, other, students, path, places = []]) => {
    const phrase = tidy(name), idPhrase = tidy(id);
    return {
      id, name, detail, other, students, path, places, idPhrase, code: squeeze(id),
      phrase: `${phrase} `, joined: phrase.replaceAll(" ", ""),
      number: phrase.match(NUMBERED)?.[3], idNumber: idPhrase.match(/\d+(?=\D*$)/)?.[0],
    };
  });
  // Where most numbered names agree with their ids, an id gives the number that a name leaves out.
  const numbered = entries.filter((entry) => entry.number);
  const idsHoldNumbers = numbered.filter((entry) => entry.number === entry.idNumber).length > numbered.length / 2;

  // For each term, the entries that hold it and with what weight, flat: entry, weight, entry…
  // A term is a word, a school's number (#9), a letter of its id (@k) or its initials (.jfk).
  const holders = new Map();
  entries.forEach((entry, at) => {
    const hold = (terms, weight) => {
      for (const term of terms) holders.get(term)?.push(at, weight) ?? holders.set(term, [at, weight]);
    };
    const named = split(entry.phrase);
    if (!entry.id) return hold(split(joinAreas(entry.phrase)), NAME);
    hold(named, NAME);
    hold([`.${initials(named.slice(0, 3))}`], NAME);
    for (const place of entry.places) hold(placeTerms.get(place), PLACE);
    const idParts = split(entry.idPhrase);
    hold(split(tidy(`${entry.other} ${entry.places}`)).concat(idParts), OTHER);
    const unstated = idsHoldNumbers ? entry.idNumber : named.find(hasDigit);
    hold([entry.number, unstated].filter(Boolean).map((number) => `#${number}`), NAME);
    if (!idsHoldNumbers || !entry.idNumber) return;
    hold([entry.idNumber], ID_NUMBER);
    hold(idParts.filter((part) => !hasDigit(part)).map((letter) => `@${letter}`), PLACE);
  });
  // Among equal matches the larger school comes first: it is the one more often meant.
  const bySize = [...entries.keys()].sort((a, b) => entries[b].students - entries[a].students);
  const terms = [...holders.keys()];
  const words = terms.filter((term) => /^\p{L}/u.test(term));

  // The held terms that a typed one may mean, each with how well it matches.
  const meanings = (typed, isLast, guessing) => {
    const found = [[typed, EXACT]];
    const add = (some, closeness) => some.forEach((term) => found.push([term, closeness]));
    if (guessing && isLast && /^#?\d/.test(typed)) add(terms.filter((term) => term.startsWith(typed)), GUESS);
    if (/\P{L}/u.test(typed)) return found;
    add(SYNONYMS.filter((group) => group.includes(typed)).flat(), SYNONYM);
    add(words.filter((word) => word.startsWith(typed)), PREFIX);
    if (!guessing) return found;
    add([`.${typed}`], GUESS);
    if (typed.length > 3) add(words.filter((word) => nearly(typed, word)), GUESS);
    // A short word with no vowel may be a contraction: "bklyn", "hts".
    if (/^[^aeiou]{2,5}$/.test(typed)) {
      const spread = new RegExp(`^${[...typed].join(".*")}`);
      add(words.filter((word) => spread.test(word)), GUESS);
    }
    return found;
  };

  // The terms that a match must hold. The kind of school is not one, since names often lack it.
  const neededTerms = (phrase, guessing) => {
    let marked = joinAreas(phrase).replace(NUMBERED, (_, kind, letter = "", number) => `${letter}#${number}`);
    // A letter beside a number is the id's ("20K"), unless it proves part of a name ("42 R. Vernam").
    if (!guessing || !/\p{L}{3}/u.test(marked)) {
      marked = marked
        .replace(/\b([a-z]) #?(\d+)/, (whole, letter, number) => (holders.has(`@${letter}`) ? `@${letter} #${number}` : whole))
        .replace(/#?\b(\d+) ([a-z])\b/, (whole, number, letter) => (holders.has(`@${letter}`) ? `#${number} @${letter}` : whole));
    }
    const telling = split(marked).filter((word) => !FILLER.has(word));
    return telling.length ? telling : split(marked);
  };

  // Each entry's score, or -Infinity where one of the terms is missing.
  const scoreTerms = (needed, guessing) => {
    const totals = new Float32Array(entries.length);
    const place = needed.some((term) => term[0] === "#") ? PLACE_BESIDE_NUMBER : PLACE;
    for (const [position, typed] of needed.entries()) {
      const best = new Float32Array(entries.length).fill(-Infinity);
      for (const [term, closeness] of meanings(typed, position === needed.length - 1, guessing)) {
        const held = holders.get(term) ?? [];
        for (let i = 0; i < held.length; i += 2) {
          best[held[i]] = Math.max(best[held[i]], closeness * (held[i + 1] === PLACE ? place : held[i + 1]));
        }
      }
      best.forEach((score, at) => (totals[at] += score));
      if (!totals.some((total) => total > 0)) break;
    }
    return totals;
  };

  const search = (phrase, code, guessing) => {
    const typed = split(phrase), needed = neededTerms(phrase, guessing);
    const scores = scoreTerms(needed, guessing);
    const full = NAME * needed.length, unbeatable = PLACE_BESIDE_NUMBER * needed.length + 3;
    const kind = split(phrase.match(NUMBERED)?.[1] ?? "")[0];
    const kinds = SYNONYMS.filter((group) => group.includes(kind)).flat();
    const pairs = typed.slice(1).map((word, i) => `${typed[i]} ${word} `);
    const whole = `${phrase} `, digits = hasDigit(code);
    entries.forEach((entry, at) => {
      if (scores[at] > 0) {
        // The kind breaks a tie: "MS 22" is J.H.S. 22 sooner than P.S. 22.
        if (kind && split(entry.phrase).some((word) => kinds.includes(word))) scores[at] += 0.2;
        // So do words that begin the name, or stand together in it as they were typed.
        for (const pair of pairs) scores[at] += entry.phrase.includes(pair) / typed.length;
        if (entry.phrase.startsWith(phrase)) scores[at] += entry.phrase.startsWith(whole) ? 1.1 : 1;
      }
      if (entry.id && entry.code === code) scores[at] = unbeatable + 1;
      else if (entry.phrase === whole) scores[at] = unbeatable;
      // Part of an id ("x351"), or a name spaced another way ("la guardia").
      else if (digits && code.length > 3 && entry.code.includes(code)) scores[at] = Math.max(scores[at], full);
      else if (!digits && code.length > 5 && entry.joined.includes(code)) scores[at] = Math.max(scores[at], full - 1);
    });
    return bySize.filter((at) => scores[at] > 0).sort((a, b) => scores[b] - scores[a]).map((at) => entries[at]);
  };

  // A publisher may list "Whitney M. Young" by the surname alone. Many such matches are chance.
  const placeWords = new Set([...placeTerms.values()].flat());
  const bySurname = (phrase) => {
    const [, given, rest, surname] = phrase.match(/^(\p{L}+) (?:\p{L} )?((\p{L}+)\D*)$/u) ?? [];
    if (!given || placeWords.has(given)) return [];
    const found = search(rest, squeeze(rest), false).filter((entry) => entry.id && entry.phrase.startsWith(`${surname} `));
    return found.length <= 3 ? found : [];
  };

  // Words that tell no school from another: "DBN", "borough", "New York City", "NYC".
  const city = split(tidy(folder.name));
  const common = new Set([...city, initials(city), ...split(tidy([folder.idLabel, ...folder.areaLabels].join(" ")))]);
  const idLabel = new RegExp(`^(${squeeze(folder.idLabel)}|id)`);

  return (text) => {
    const query = text.slice(0, LONGEST_QUERY);
    const phrase = tidy(query), code = squeeze(query), id = code.replace(idLabel, "");
    if (!phrase) return [];
    // An id means one school, unless it is bare and short enough to be a number in others' names.
    const identified = entries.filter((entry) => entry.id && (code.length > 3 || id !== code) && (entry.code === code || entry.code === id));
    if (identified.length) return identified;

    // Each looser reading is tried only where those before it match nothing.
    const shorter = split(joinAreas(phrase)).filter((word) => !common.has(word)).join(" ") || phrase;
    let found = search(phrase, code, false);
    if (!found.length && shorter !== phrase) found = search(shorter, id, false);
    if (!found.length) found = search(shorter, id, true);
    return found.length ? found : bySurname(shorter);
  };
};
