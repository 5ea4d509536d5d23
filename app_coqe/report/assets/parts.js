// Small pieces that the pages share. Users' text only ever becomes text nodes.

const SIGNS = { win: "▲", loss: "▼", tie: "=", difference: "≠", mixed: "±", strength: "▲", weakness: "▼" };
const SVG_TAGS = new Set(["svg", "path", "line", "circle", "text", "g", "rect", "title", "foreignObject"]);
let printing = false;

function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = SVG_TAGS.has(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== false && value != null) element.setAttribute(key, value);
  }
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

const language = () => (["en", "zh"].includes(view.keys.lang) ? view.keys.lang : data.language);

// "{0} review(s)" loses or keeps its "s" by the number before it.
const t = (key, ...values) =>
  !Object.hasOwn(data.strings, key)
    ? key
    : data.strings[key][+(language() === "zh")]
        .replace(/\{(\d)\}([^{(]*)\(s\)/g, (_, i, words) => `{${i}}${words}${values[i] === 1 ? "" : "s"}`)
        .replace(/\{(\d)\}/g, (_, i) => (typeof values[i] === "number" ? number(values[i]) : values[i]));
const NUMBERS = new Intl.NumberFormat("en");
const number = (n) => NUMBERS.format(n);
const percent = (share) => `${Math.round(100 * share)}%`;
const score = (wins, losses) => `${number(wins)}–${number(losses)}`;
const nameOf = (name) => (name === rules.unnamed ? t("unnamed") : (products.get(name)?.short ?? name));

function aspectOf(aspect) {
  if (aspect === ALL || aspect === rules.overall) return t(aspect === ALL ? "all_aspects" : "in_general");
  return (language() === "zh" && chineseAspects.get(aspect)) || aspect;
}

const link = (level, name) =>
  h(
    "a",
    { href: hrefTo(level, name), title: nameOf(name) !== name && name },
    nameOf(name),
    isModelless(level, name) && h("small", {}, ` (${t("modelless")})`),
  );
// A control's key lets it keep the focus when the page is drawn again.
const button = (classes, key, onclick, ...children) =>
  h(`button.${classes}`, { type: "button", "data-key": key, onclick }, ...children);
const byKey = (key, within = document) => within.querySelector(`[data-key="${CSS.escape(key)}"]`);
const badge = (kind, ...more) => h(`span.badge.${kind}`, {}, `${SIGNS[kind]} ${t(kind)}`, ...more);
const zero = (text = "–") => h("span.zero", {}, text);
const empty = (key = "nothing") => h("p.empty", {}, t(key));

// `rows` makes the table to export, and `image` offers the card as a picture. Both are named after `file`.
function card({ title, help, rows, image, tools, file = title }, ...children) {
  const element = h(
    "section.card",
    {},
    h(
      "div.heading",
      {},
      h("h2", {}, title),
      h(
        "div.tools",
        {},
        tools,
        image && button("quiet", `image ${title}`, () => saveImage(file, element), t("save_image")),
        rows && button("quiet", `export ${title}`, () => saveTable(file, rows()), t("export")),
      ),
    ),
    help && h("p.help", {}, help),
    children,
  );
  return element;
}

function chooser(label, key, options, chosen) {
  const select = h(
    "select",
    { "data-key": key, onchange: () => go({ [key]: select.value }) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen && "" }, text)),
  );
  return h("label", {}, h("span", {}, label), select);
}

const pagedCount = (id, size) => Math.max(size, Number(view.keys[`more.${id}`]) || 0);

// The start of a long list, and a button for more. How much is shown is part of the address.
function paged(id, items, render, size, { step = 30, label = "more", whole = false } = {}) {
  const count = whole && printing ? items.length : pagedCount(id, size);
  const nodes = items.slice(0, count).map(render);
  nodes.forEach((node, i) => (node.dataset.key = `${id} ${i}`));
  const showMore = () => {
    go({ [`more.${id}`]: count + step }, true);
    byKey(`${id} ${count}`).querySelector("a, button")?.focus();
  };
  const left = items.slice(count);
  const words = (key) => t(key, label === "more" ? left.length : left.flat().length);
  return [
    nodes,
    left.length > 0 &&
      (printing ? h("p.help", {}, words(`${label}_unprinted`)) : button("more", "", showMore, words(label))),
  ];
}

const tableRow = (cells) =>
  h(
    "tr",
    {},
    cells.map((cell, i) => h(i ? "td" : "th", { scope: !i && "row" }, cell)),
  );

function tableOf(classes, headings, rows) {
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      headings.map((heading) => h("th", { scope: "col" }, heading)),
    ),
  );
  return h("div.scroll", {}, h(`table.${classes}`, {}, head, h("tbody", {}, rows)));
}

function table(id, classes, headings, items, render, size = 10) {
  const [rows, more] = paged(id, items, (item) => tableRow(render(item)), size, { whole: true });
  return items.length ? [tableOf(classes, headings, rows), more] : empty();
}

// The likely range of the share of wins, with a tick at the share expected from whose reviews they are.
function range(cell) {
  if (!cell.decided) return h("span.range");
  const [low, high] = interval(cell.win, cell.decided);
  return h(
    "span.range",
    { title: t("range", percent(low), percent(high)) },
    h(`i.${cell.finding}`, { style: `left:${percent(low)};width:${percent(high - low)}` }),
    h("u", { style: `left:${percent(cell.expected / cell.decided)}` }),
  );
}

// Wins against losses as one bar, which is of full length at `most` reviews.
function split([wins, decided], most = decided) {
  return h(
    "span.split",
    { style: `width:${percent(Math.min(1, decided / (most || 1)))}` },
    wins > 0 && h("i.win", { style: `flex:${wins}` }),
    decided > wins && h("i.loss", { style: `flex:${decided - wins}` }),
  );
}

const recordOf = ([wins, decided]) => (decided ? score(wins, decided - wins) : zero());

// A cell's wins and losses, apart for each side's owners.
function campBars(cell) {
  const owners = (name) =>
    name === ALL ? t("rivals_owners") : name === rules.unnamed ? t("owners") : t("owners_of", nameOf(name));
  const labels = [owners(cell.who), owners(cell.rival), t("others")];
  return h(
    "div.camps",
    {},
    h("small", {}, t("who_prefer", nameOf(cell.who))),
    labels.map((label, camp) => {
      const record = cell.record(camp);
      return record[1] > 0 && [h("span", {}, label), split(record), h("b", {}, t("some_of", ...record))];
    }),
  );
}
