// Finds the sections that hold the most terms of a query, whatever its spacing, case, endings or other names.
function fourfoldFinder({ pages, names, endings }) {
  const GAP = "[\\s_·-]";
  const OTHER_NAME = 0.75; // what a match by another name is worth
  const OWN_NAME = 2; // what a section gains by holding the very word that was typed
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const squash = (text) => fold(text).replace(new RegExp(GAP, "g"), "");
  const isLatin = (letter) => /[a-z0-9]/.test(letter);

  const sections = pages.flatMap(([url, title, language, passages]) =>
    passages.map(([anchor, heading, text], at) => ({ url, title, language, anchor, heading, text, isTop: !at })),
  );
  const otherNames = new Map();
  for (const group of names.map((group) => group.map(squash).filter(Boolean))) {
    for (const name of group) otherNames.set(name, [...(otherNames.get(name) ?? []), ...group]);
  }

  // Hangul matches inside a compound. Latin must start a word, or "are called" would hold "recall".
  function source(word, isWhole) {
    const letters = [...word].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
    const start = isLatin(word[0]) ? "(?<![a-z0-9])" : "";
    return start + letters.join(`${GAP}?`) + (isWhole && isLatin(word.at(-1)) ? "(?![a-z0-9])" : "");
  }
  const pattern = (sources) => new RegExp(sources.sort((a, b) => b.length - a.length).join("|"), "giu");
  const times = (text, wanted) => text.match(wanted)?.length ?? 0;

  function occurs(word) {
    const wanted = pattern([source(word)]);
    return sections.some(({ heading, text }) => heading.search(wanted) >= 0 || text.search(wanted) >= 0);
  }

  const stems = (word) =>
    endings.filter((ending) => word.endsWith(ending) && word !== ending).map((ending) => word.slice(0, -ending.length));
  const asName = (word) => [word, ...stems(word)].find((form) => otherNames.has(form));

  // A stem so short that it would match nearly anything is the last resort.
  function withoutEnding(word) {
    const found = stems(word).sort((a, b) => a.length - b.length).filter(occurs);
    const telling = found.find((stem) => stem.length >= (isLatin(stem[0]) ? 4 : 2));
    return telling ?? (occurs(word) ? word : (found[0] ?? word));
  }

  function term(word) {
    const others = (otherNames.get(word) ?? []).map((name) => source(name, true));
    return { word, own: pattern([source(word)]), any: pattern([source(word), ...others]) };
  }

  // Neighbouring words that make up a name are one term.
  function termsOf(query) {
    // A lone jamo at the end is a syllable that is still being typed.
    const typed = fold(query.replace(/[\u3131-\u318e]+$/, ""));
    const words = typed.split(/[\s?!,"“”‘’()]+/).map((word) => squash(word).replace(/\.$/, "")).filter(Boolean);
    const terms = [];
    while (words.length) {
      let length = words.length;
      while (length > 1 && !asName(words.slice(0, length).join(""))) length--;
      const word = words.splice(0, length).join("");
      terms.push(term(asName(word) ?? withoutEnding(word)));
    }
    return terms;
  }

  function worth({ heading, text, isTop }, wanted) {
    const inHeading = heading.match(wanted)?.[0].length ?? 0;
    // "Recall: did we find them all?" is as much about recall as "Recall" is.
    const subject = heading.split(/[:(]/).find((part) => part.search(wanted) >= 0) ?? heading;
    const ofHeading = inHeading && 4 + 4 * Math.min(inHeading / subject.trim().length, 1) + 2 * isTop;
    // A word that comes early is more likely to be the section's subject.
    const first = text.search(wanted);
    return ofHeading + Math.log2(1 + Math.min(times(text, wanted), 10)) + (first < 0 ? 0 : 1 / (1 + first / 40));
  }

  function rated(section, terms, phrase) {
    const worths = terms.map(({ own, any }) => {
      const typed = worth(section, own);
      return Math.max(typed, OTHER_NAME * worth(section, any)) + OWN_NAME * Math.sign(typed);
    });
    const inTitle = terms.map(({ any }) => Math.sign(times(section.title, any)));
    const held = worths.some(Boolean) ? worths.filter((found, at) => found || inTitle[at]).length : 0;
    const together = held > 1 ? 2 * worth(section, phrase) : 0;
    return { ...section, held, score: [...worths, ...inTitle].reduce((sum, found) => sum + found, together) };
  }

  // The best first, with a pattern for the words to mark. Null when there is nothing to look for.
  return (query) => {
    const terms = termsOf(query);
    if (!terms.length) return null;
    const phrase = pattern([source(terms.map(({ word }) => word).join(""))]);
    const scored = sections.map((section) => rated(section, terms, phrase));
    // A question has words that no section holds, as in "재현율이 뭐야".
    const most = scored.reduce((best, { held }) => Math.max(best, held), 1);
    return {
      found: scored.filter(({ held }) => held === most).sort((a, b) => b.score - a.score),
      phrase,
      marks: pattern([phrase.source, ...terms.map(({ any }) => any.source)]),
    };
  };
}
