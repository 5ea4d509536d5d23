// The header, the filters and the routes.

const PAGES = {
  overview, field: sectionPage("field"), expectation: sectionPage("expectation"),
  unresolved: unresolvedPage, names: namesPage, method: methodPage,
};
const [header, form, main] = ["header", "form", "main"].map((tag) => document.querySelector(tag));

function route() {
  const [page, ...rest] = location.hash.slice(1).split("/");
  if (page !== "product" && page !== "brand") return { page: Object.hasOwn(PAGES, page) ? page : "overview" };
  return { page, name: new URLSearchParams(`name=${rest.join("/")}`).get("name") };
}

function render() {
  const { page, name } = route(), shown = shownEntries(), { rows, rows_unreadable, rows_failed } = data.summary;
  const content = [
    rows_unreadable + rows_failed > 0 && h("p.note", {}, t("not_read", rows_unreadable, rows_failed, rows)),
    data.evidence < entries.length && h("p.note", {}, `${t("sampled", data.evidence, entries.length)} ${t("sampled_search")}`),
    shown.length < entries.length && h("p.note", { role: "status" }, t("filtered", shown.length, entries.length), " ", button("inline", clearFilters, t("clear"))),
    !entries.length && page !== "method" ? card(t("no_comparisons"), t("no_comparisons_help", data.summary.rows_counted), null)
      : name === undefined ? PAGES[page](shown) : profile(shown, page, name),
  ];
  main.replaceChildren(h("div", {}, content));
  for (const tab of header.querySelectorAll("nav a")) tab.ariaCurrent = tab.hash === `#${page}` ? "page" : null;
  header.querySelector("select").value = name === undefined ? "" : `${page}/${encodeURIComponent(name)}`;
}

function clearFilters() {
  Object.assign(state, { search: "", score: 0, hideInferred: false, columns: data.filters.map(() => ({})) });
  start();
}

function control(tag, attributes, target, key, ...options) {
  const property = attributes.type === "checkbox" ? "checked" : "value";
  const element = h(tag, attributes, options);
  element[property] = target[key] ?? "";
  element.oninput = () => {
    target[key] = element[property];
    clearTimeout(state.timer);
    state.timer = setTimeout(render, 150);
  };
  return element;
}

function columnFilter({ name, kind }, i) {
  const chosen = state.columns[i];
  if (kind === "text") {
    const values = [...new Set(groups.map((group) => group.values[i]))].filter(Boolean).sort();
    return h("label", {}, name, control("select", {}, chosen, "is", h("option", { value: "" }, t("any")), values.map((value) => h("option", { value }, value))));
  }
  const end = (key) => control("input", { type: kind, step: "any", placeholder: t(key), "aria-label": `${name} ${t(key)}` }, chosen, key);
  return h("span", {}, name, end("from"), "–", end("to"));
}

function start() {
  document.documentElement.lang = state.language === "zh" ? "zh-Hans" : "en";
  document.title = data.title || t("title");
  const switchLanguage = () => {
    state.language = state.language === "zh" ? "en" : "zh";
    start();
    header.querySelector("button").focus();
  };
  const options = (level, names) =>
    h("optgroup", { label: t(`${level}s`) }, names.map((name) => h("option", { value: `${level}/${encodeURIComponent(name)}` }, nameOf(name))));
  const jump = h("select", { "aria-label": t("jump"), onchange: () => (location.hash = jump.value) }, h("option", { value: "" }, t("jump")),
    options("product", [...brandOf.keys()].filter((name) => !isModelless(name)).sort()), options("brand", [...brandNames].filter(Boolean).sort()));
  header.replaceChildren(
    h("div.heading", {}, h("div", {}, h("h1", {}, document.title), h("p", {}, t("subtitle", entries.length, data.summary.rows_counted))), button("quiet", switchLanguage, t("other_language"))),
    h("div.tabs", {}, h("nav", {}, Object.keys(PAGES).map((page) => h("a", { href: `#${page}` }, t(page)))), jump));
  const score = h("output", {}, (+state.score).toFixed(2));
  form.oninput = () => (score.value = (+state.score).toFixed(2));
  form.replaceChildren(
    control("input", { type: "search", placeholder: t("search"), "aria-label": t("search") }, state, "search"),
    h("details", { open: innerWidth > 700 }, h("summary", {}, t("filters")), h("div", {},
      h("label", {}, t("min_score"), control("input", { type: "range", min: 0, max: 1, step: 0.05 }, state, "score"), score),
      h("label", { title: t("inferred_help") }, control("input", { type: "checkbox" }, state, "hideInferred"), t("hide_inferred")),
      data.filters.map(columnFilter))));
  render();
}

form.onsubmit = (event) => event.preventDefault();
onhashchange = () => {
  dialog.close();
  render();
  if (!header.contains(document.activeElement)) main.focus({ preventScroll: true });
  scrollTo(0, 0);
};
start();
