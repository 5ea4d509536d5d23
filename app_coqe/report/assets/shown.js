// What the filters leave, and the parts of it that a number on the page stands for.

let shown;

class Shown {
  #cells = new Map();
  #ownReviews = new Map();

  constructor() {
    const { q, score: least, inferred } = view.keys,
      passes = columnsTest();
    for (const group of groups) group.passes = passes(group.values);
    this.patterns = searchPatterns(q);
    const isFound = this.patterns.length ? searchTest(this.patterns) : () => true,
      floor = Number(least) || 0;
    // A sentence that was rejected in this browser stays in its lists, where it can be restored.
    this.listed = entries.filter(
      (e) =>
        e.group.passes &&
        e.score >= floor &&
        !(inferred && e.inferred) &&
        (!e.rejected || (e.id && !isBuiltIn(keyOf(e)))) &&
        isFound(e),
    );
    this.counted = this.listed.filter((entry) => !entry.rejected);
    this.sections = new Map(groupBy(this.counted, (entry) => entry.section));
    this.comparisons = this.counted.length - this.section(MENTION).length;
    this.hasUnnamed =
      reviewed.has(rules.unnamed) &&
      this.counted.some((e) => e.section !== MENTION && e.group.product === rules.unnamed);
    this.judging = new Set();
    for (const entry of entries) if (entry.section === HEAD_TO_HEAD && !entry.rejected) this.judging.add(entry.voice);
  }

  section(name) {
    return this.sections.get(name) ?? [];
  }

  cells(section = HEAD_TO_HEAD, level = "product") {
    const key = `${section} ${level}`;
    if (!this.#cells.has(key)) {
      const cells = new Cells(this.section(section), section, level);
      cells.findings = judge(cells);
      this.#cells.set(key, cells);
    }
    return this.#cells.get(key);
  }

  ownReviews(level) {
    if (this.#ownReviews.has(level)) return this.#ownReviews.get(level);
    const counts = new Map();
    this.#ownReviews.set(level, counts);
    for (const { product, size, passes } of groups) {
      const who = level === "brand" ? products.get(product).brand : product;
      if (passes && who) counts.set(who, (counts.get(who) ?? 0) + size);
    }
    return counts;
  }
}

const ticked = (name) => view.keys[`is.${name}`]?.split("\n") ?? [];

function columnsTest() {
  const tests = data.filters.map(({ name, kind }) => {
    const chosen = new Set(ticked(name));
    if (kind === "list") return (value) => !chosen.size || chosen.has(value);
    const [from, to] = [view.keys[`from.${name}`], view.keys[`to.${name}`]];
    const isOfKind = (value) => (kind === "number" ? typeof value === "number" : /^\d{4}-\d\d-\d\d$/.test(value));
    return (value) => (!from && !to) || (isOfKind(value) && !(from && value < from) && !(to && value > to));
  });
  return (values) => tests.every((test, i) => test(values[i]));
}

// A selection says which sentences are meant, by any of these keys. Tiles, cells and the panel all use it.
const SELECTION_KEYS = [
  "section",
  "level",
  "who",
  "rival",
  "aspect",
  "outcome",
  "camp",
  "form",
  "period",
  "doubt",
  "name",
  "silent",
];
const selectionOf = ({ section, level, who, rival, aspect }) => ({ section, level, who, rival, aspect });

// The entries that fit the keys which do not depend on a point of view.
function entriesIn(
  { section, aspect = ALL, form, period, doubt, name, silent },
  among = section ? shown.section(section) : shown.counted,
) {
  return among.filter(
    (e) =>
      (section ? e.section === section : name || e.section !== MENTION) &&
      (aspect === ALL || e.aspect === aspect) &&
      (!form || e.form === form) &&
      (!doubt || e.doubt === doubt) &&
      (!period || e.period === Number(period)) &&
      (!silent || !shown.judging.has(e.voice)) &&
      (!name || (e.product === name && e.section !== UNRESOLVED && e.section !== MENTION) || e.rival === name),
  );
}

// The selected entries as views: { entry, who, rival, outcome, camp }, seen from `who` if it is given.
function select(selection, among) {
  const { level, who, rival = ALL, outcome, camp } = selection,
    found = entriesIn(selection, among);
  if (!who) return found.map(plainView);
  const views = [];
  eachView(found, level, (entry, seer, other, result, side) => {
    if (seer === who && (rival === ALL || other === rival))
      views.push({ entry, who, rival: other, outcome: result, camp: side });
  });
  return outcome || camp ? countedAs(views, outcome, camp) : views;
}

const plainView = (entry) => ({ entry, who: entry.product, rival: entry.rival, outcome: entry.outcome, camp: OTHERS });

// The views of those reviews that count, as a whole, under this verdict and in this camp.
function countedAs(views, verdict, camp) {
  return groupBy(views, ({ entry }) => entry.voice).flatMap(([, said]) => {
    const counted = said.filter(({ entry }) => !entry.rejected),
      cell = tally(counted.length ? counted : said);
    const fits =
      (!verdict || cell.count(rules.verdicts.indexOf(verdict))) && (!camp || rules.camps[cell.camp] === camp);
    return fits ? said : [];
  });
}

function tally(views, like = {}) {
  const cell = new Cell(like.section, like.level, like.who, like.rival, like.aspect);
  for (const { entry, camp, outcome } of views) cell.add(entry.voice, camp, rules.bits[outcome]);
  return Object.assign(cell, { rate: like.rate ?? cell.rate });
}

// Entries come in order of voice, so reviews can be counted where the voice changes.
const reviewsIn = (found) => found.filter((entry, i) => entry.voice !== found[i - 1]?.voice).length;

function coverage() {
  const judging = reviewsIn(shown.section(HEAD_TO_HEAD));
  const silent = reviewsIn(shown.section(MENTION).filter((entry) => !shown.judging.has(entry.voice)));
  return { reviews: sum([...shown.ownReviews("product").values()]), naming: judging + silent, judging, silent };
}
