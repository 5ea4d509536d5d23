// Search by whole words and "quoted phrases", whatever their case, width, plural or Chinese script.

const simplifiedOf = new Map(data.simplified.match(/../gsu)?.map((pair) => [...pair]));
const spellingsOf = new Map(
  groupBy(simplifiedOf, ([, simple]) => simple).map(([simple, pairs]) => [simple, pairs.map(([old]) => old)]),
);
const fold = (text) =>
  [...text.normalize("NFKC").toLowerCase()]
    .map((c) => simplifiedOf.get(c) ?? c)
    .join("")
    .replace(/[\s_-]+/g, " ")
    .trim();
const LETTER = "[a-zà-ɏａ-ｚ]",
  DIGIT = "[0-9０-９]";

// Patterns stand for every spelling, so the sentences need no folding and hits can be marked in them.
function anySpelling(text) {
  return [...text]
    .map((letter) => {
      if (letter === " ") return "[\\s_-]+";
      if (/['’]/.test(letter)) return "['’]";
      const wide = /[!-~]/.test(letter) ? [String.fromCharCode(letter.charCodeAt(0) + 0xfee0)] : [];
      return `[${[letter.replace(/[\\\]^]/, "\\$&"), ...wide, ...(spellingsOf.get(letter) ?? [])].join("")}]`;
    })
    .join("");
}

// "battery" and "batteries" are one word, and so are "lens" and "lenses".
function inflections(term) {
  if (!/[a-z]{3}$/.test(term)) return [term];
  const stems = [
    term,
    term.replace(/ies$/, "y"),
    term.replace(/(s|x|z|ch|sh|o)es$/, "$1"),
    term.replace(/([a-z]{2}[^s])s$/, "$1"),
  ];
  const plurals = (stem) => [
    stem,
    `${stem}s`,
    stem.replace(/([^aeiou])y$/, "$1ies"),
    stem.replace(/(s|x|z|ch|sh|o)$/, "$1es"),
  ];
  return [...new Set(stems.flatMap(plurals))];
}

function termPattern(term, isQuoted) {
  const kindOf = (letter) => [LETTER, DIGIT].find((kind) => new RegExp(kind).test(letter));
  const [before, after] = [kindOf(term[0]), kindOf(term.at(-1))];
  const forms = (isQuoted ? [term] : inflections(term)).map(anySpelling).join("|");
  return new RegExp(`${before ? `(?<!${before})` : ""}(?:${forms})${after ? `(?!${after})` : ""}`, "iu");
}

function searchPatterns(query = "") {
  return [...query.matchAll(/["“”「＂]([^"“”」＂]*)["“”」＂]?|([^\s"“”「＂]+)/g)]
    .map(([, phrase, word]) => [fold(phrase ?? word), phrase !== undefined])
    .filter(([term]) => term)
    .map(([term, isQuoted]) => termPattern(term, isQuoted));
}

// Every term must be in the sentence, or in the name of a side or of the aspect.
function searchTest(patterns) {
  const labels = [...products].map(([name, { short }]) => [name, `${name}\n${short}`]);
  const aspects = [...new Set(entries.map((entry) => entry.aspect))].map((a) => [
    a,
    `${a}\n${aspectOf(a)}\n${chineseAspects.get(a) ?? ""}`,
  ]);
  const tests = patterns.map((pattern) => {
    const [names, headings] = [labels, aspects].map(
      (all) => new Set(all.filter(([, text]) => pattern.test(text)).map(([key]) => key)),
    );
    return (e) => names.has(e.product) || names.has(e.rival) || headings.has(e.aspect) || pattern.test(e.quote);
  });
  return (entry) => tests.every((test) => test(entry));
}

// For each UTF-16 unit of the text, whether the search hits it.
function hitsIn(text) {
  const hits = new Array(text.length).fill(false);
  for (const pattern of shown.patterns) {
    for (const hit of text.matchAll(new RegExp(pattern, "giu"))) hits.fill(true, hit.index, hit.index + hit[0].length);
  }
  return hits;
}
