"use strict";
// What page_data.py packed.

const data = JSON.parse(document.getElementById("data").textContent);
const { rules, pool } = data;
const ALL = rules.all;
const HEAD_TO_HEAD = "head_to_head",
  MENTION = "mention",
  UNRESOLVED = "unresolved";

const groups = data.groups.map(([product, size, values]) => ({ readAs: product, product, size, values, passes: true }));

// Corrections rewrite the fields from `section` to `rejected`, starting from `row` each time.
const entries = data.entries.map((row) => {
  const [voice, , , form, , , aspect, , group, period, score, inferred, evidence] = row;
  return {
    section: "",
    doubt: "",
    product: "",
    rival: "",
    outcome: "",
    rejected: false,
    row,
    voice,
    form: pool[form],
    aspect: pool[aspect],
    group: groups[group],
    period,
    score,
    inferred,
    id: evidence ? evidence[0] : "",
    quote: evidence ? evidence[1] : "",
    evidence,
  };
});

function asRead({ row }) {
  return {
    section: pool[row[1]],
    doubt: pool[row[2]],
    product: pool[row[4]],
    rival: pool[row[5]],
    outcome: pool[row[7]],
  };
}

const productsAsRead = new Map(data.products.map(([name, short, brand]) => [name, { short, brand }]));
const chineseAspects = new Map(data.chinese_aspects);

// [key, items] pairs, the largest group first.
function groupBy(items, keyOf) {
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    (found.get(key) ?? found.set(key, []).get(key)).push(item);
  }
  return [...found].sort((a, b) => b[1].length - a[1].length);
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const byText = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
