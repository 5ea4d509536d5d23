// Small pieces that the views share. Users' text only ever becomes text nodes.

const VERDICTS = ["win", "loss", "tie", "difference", "mixed"];
const SIGNS = { win: "▲", loss: "▼", tie: "=", difference: "≠", mixed: "±", strength: "▲", weakness: "▼" };
const chineseAspects = new Map(data.chinese_aspects);

function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element[key] = value;
    else if (value !== false && value != null) element.setAttribute(key, value);
  }
  element.append(...children.flat(3).filter((child) => child || child === 0));
  return element;
}

// "{0} review(s)" loses or keeps its "s" by the number before it.
const t = (key, ...values) =>
  data.strings[key][+(state.language === "zh")]
    .replace(/\{(\d)\}([^{(]*)\(s\)/g, (_, i, words) => `{${i}}${words}${values[i] === 1 ? "" : "s"}`)
    .replace(/\{(\d)\}/g, (_, i) => (typeof values[i] === "number" ? number(values[i]) : values[i]));
const number = (n) => n.toLocaleString("en");
const percent = (share) => `${Math.round(100 * share)}%`;
const nameOf = (name) => (name === rules.unnamed ? t("unnamed") : name);
const aspectOf = (aspect) => (state.language === "zh" && chineseAspects.get(aspect)) || aspect;
const isModelless = (name) => brandNames.has(name) && !reviewed.has(name);
const modelless = (level, name) => level === "product" && isModelless(name) && h("small", {}, ` ${t("modelless")}`);
const link = (level, name) => h("a", { href: `#${level}/${encodeURIComponent(name)}` }, nameOf(name), modelless(level, name));
const button = (classes, onclick, ...children) => h(`button.${classes}`, { type: "button", onclick }, ...children);
const opener = (classes, title, views, ...children) => button(classes, () => openEvidence(title, views), ...children);
const badge = (kind) => h(`span.badge.${kind}`, {}, `${SIGNS[kind]} ${t(kind)}`);
const figures = (cell) => ({
  reviews: cell.reviews, win: cell.win, loss: cell.loss, tie: cell.tie, difference: cell.difference, mixed: cell.mixed,
  win_share_low: +cell.low.toFixed(3), win_share_high: +cell.high.toFixed(3), finding: cell.finding,
});

function card(title, help, exported, ...children) {
  const save = exported && button("quiet", () => download(title, exported()), t("export"));
  return h("section.card", {}, h("div.heading", {}, h("h2", {}, title), save), h("p.help", {}, help), children);
}

// The likely range of the share of wins. The fewer the reviews, the wider it is.
function range({ low, high, finding, decided }) {
  const band = h(`i.${finding}`, { style: `left:${percent(low)};width:${percent(high - low)}` });
  return h("span.range", { title: t("range", percent(low), percent(high)) }, decided > 0 && band);
}

// Shows a long list a page at a time.
function paged(container, items, render, size) {
  let shown = 0;
  const more = button("more", () => next()?.querySelector("a, button")?.focus());
  function next() {
    const added = items.slice(shown, (shown += shown ? 50 : size)).map(render);
    container.append(...added);
    more.textContent = t("more", items.length - shown);
    more.hidden = shown >= items.length;
    return added[0];
  }
  next();
  return more;
}

function table(classes, headings, rows, render, size = 10) {
  const body = h("tbody");
  const more = paged(body, rows, (row) => h("tr", {}, render(row).map((cell, i) => h(i ? "td" : "th", { scope: !i && "row" }, cell))), size);
  const head = h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading))));
  return rows.length ? [h("div.scroll", {}, h(`table.${classes}`, {}, head, body)), more] : h("p.empty", {}, t("nothing"));
}

function download(name, rows) {
  // A leading apostrophe keeps a spreadsheet from running a review as a formula.
  const safe = (value) => (typeof value === "string" && /^\s*[=+\-@]/.test(value) ? `'${value}` : String(value ?? ""));
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)];
  const csv = lines.map((line) => line.map((value) => `"${safe(value).replaceAll('"', '""')}"`).join(",")).join("\r\n");
  const href = URL.createObjectURL(new Blob(["\ufeff", csv, "\r\n"], { type: "text/csv" }));
  h("a", { href, download: `${name}.csv` }).click();
}
