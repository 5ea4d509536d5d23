"use strict";
// The data, and counts.py's rules applied to whatever the filters leave.

const data = JSON.parse(document.getElementById("data").textContent);
const { rules, pool } = data;
const brandOf = new Map(data.brands.map(([name, brand]) => [name, brand || name]));
const brandNames = new Set(data.brands.map(([, brand]) => brand));
const groups = data.groups.map(([product, size, values]) => ({ product, size, values }));
const reviewed = new Set(groups.map((group) => group.product));
const entries = data.entries.map(
  ([section, doubt, product, rival, aspect, outcome, opinion, group, voice, score, inferred, reversed, evidence]) => ({
    section: pool[section], doubt: pool[doubt], product: pool[product], rival: pool[rival], aspect: pool[aspect],
    outcome: pool[outcome], opinion: pool[opinion], group: groups[group],
    voice, score, inferred, reversed, evidence,
  }),
);
const state = { language: data.language, search: "", score: 0, hideInferred: false, columns: data.filters.map(() => ({})) };

const fold = (text) => text.normalize("NFKC").toLowerCase();
const sentence = (entry) => (entry.evidence ? entry.evidence[3].map((p) => (Array.isArray(p) ? p[0] : p)).join("") : "");

function passes({ values }) {
  return state.columns.every(({ is, from, to }, i) => {
    if (is) return values[i] === is;
    if (!from && !to) return true;
    return values[i] !== "" && !(from && values[i] < from) && !(to && values[i] > to);
  });
}

function shownEntries() {
  const words = fold(state.search).split(/\s+/).filter(Boolean);
  const text = (e) => (e.text ??= fold([sentence(e), e.product, e.rival, e.aspect, chineseAspects.get(e.aspect)].join(" ")));
  return entries.filter((e) =>
    e.score >= state.score && !(state.hideInferred && e.inferred) && passes(e.group) && words.every((w) => text(e).includes(w)));
}

// A view is a comparison as one of its products, or brands, sees it.
function viewsOf(shown, section, level = "product") {
  const at = (name) => (level === "brand" && name ? brandOf.get(name) : name);
  const views = [];
  for (const entry of shown) {
    const who = at(entry.product), rival = at(entry.rival);
    if (entry.section !== section || who === rival) continue;
    views.push({ entry, who, rival, outcome: entry.outcome, aspect: entry.aspect, theirs: entry.reversed });
    if (rival) views.push({ entry, who: rival, rival: who, outcome: rules.flipped[entry.outcome], aspect: entry.aspect, theirs: !entry.reversed });
  }
  return views;
}

// [key, items] pairs, the largest group first.
function groupBy(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (found.get(key) ?? found.set(key, []).get(key)).push(item);
  }
  return [...found].sort((a, b) => b[1].length - a[1].length);
}

function tally(views) {
  const said = new Map();
  for (const { entry, outcome } of views) said.set(entry.voice, said.get(entry.voice) | rules.bits[outcome]);
  const cell = { views, said, reviews: said.size, win: 0, loss: 0, tie: 0, difference: 0, mixed: 0 };
  for (const bits of said.values()) cell[rules.verdicts[bits]]++;
  const decided = cell.win + cell.loss, z2 = rules.z ** 2;
  const spread = rules.z * Math.sqrt((cell.win * cell.loss) / (decided || 1) + z2 / 4);
  const [low, high] = [-spread, spread].map((side) => Math.abs(cell.win + z2 / 2 + side) / (decided + z2));
  const finding = decided < rules.min_count ? "" : low > 0.5 ? "strength" : high < 0.5 ? "weakness" : "";
  return { ...cell, decided, low, high, finding };
}

const tallyBy = (views, field) =>
  groupBy(views, (view) => view[field]).map(([name, found]) => ({ name, ...tally(found) })).sort((a, b) => b.reviews - a.reviews);

function ownReviews(level) {
  const counts = new Map();
  for (const { product, size } of groups.filter(passes)) {
    const who = level === "brand" ? brandOf.get(product) : product;
    counts.set(who, (counts.get(who) ?? 0) + size);
  }
  return counts;
}
