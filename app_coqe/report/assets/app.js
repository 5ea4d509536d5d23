// The header, the routes, and drawing whatever the address says.

const ANSWERS = {
  overview: overviewPage,
  compare: comparePage,
  advice: advicePage,
  previous: () => sectionPage("previous"),
  field: () => sectionPage("field"),
  expectation: () => sectionPage("expectation"),
};
const CHECKS = {
  mentions: mentionsPage,
  unresolved: unresolvedPage,
  names: namesPage,
  corrections: correctionsPage,
  method: methodPage,
};
const PAGES = new Map(
  Object.entries({
    ...ANSWERS,
    ...CHECKS,
    product: () => profilePage("product", view.name),
    brand: () => profilePage("brand", view.name),
  }),
);
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const reportTitle = () => data.title || t("title");
const currentPage = () => (PAGES.has(view.page) ? view.page : "overview");
let drawn = {};

// Draws again only what the change of address, or a correction, has made stale.
function update({ recount = false, redraw = false } = {}) {
  view = readAddress();
  const focused = document.activeElement?.dataset?.key,
    wasOpen = dialog.open;
  const now = {
    language: language(),
    filters: JSON.stringify([language(), keysWhere((key) => FILTER_KEY.test(key))]),
    page: JSON.stringify([view.page, view.name, keysWhere((key) => !PANEL_KEY.test(key))]),
  };
  if (now.language !== drawn.language) drawFilters();
  if (recount || now.filters !== drawn.filters) shown = new Shown();
  if (recount || redraw || now.page !== drawn.page) {
    drawHeader();
    main.replaceChildren(h("div", {}, notes(), content()));
  }
  drawn = now;
  setFilters();
  drawPanel();
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  document.title = [dialog.open && titleOf(openSelection()), pageTitle(), reportTitle()].filter(Boolean).join(" – ");
  if (focused && wasOpen === dialog.open) refocus(focused);
}

// Where a correction removed the control that had the focus, the keyboard goes on from nearby.
function refocus(key) {
  const control = dialog.open ? (byKey(key, dialog) ?? byKey("close", dialog)) : (byKey(key) ?? main);
  control.focus({ preventScroll: true });
}

function pageTitle() {
  const page = currentPage(),
    pair = page === "compare" ? comparedPair().map(nameOf) : [];
  return pair.length
    ? t("versus", ...pair)
    : ["product", "brand"].includes(page)
      ? nameOf(finalName(view.name) || view.name)
      : t(`tab_${page}`);
}

function content() {
  if (entries.length || currentPage() === "method") return PAGES.get(currentPage())();
  return card({ title: t("no_comparisons"), help: t("no_comparisons_help", data.summary.rows_counted) });
}

function notes() {
  const { rows, rows_unreadable: unreadable, rows_failed: failed } = data.summary,
    filters = activeFilters();
  const quoted = entries.filter((entry) => entry.evidence).length;
  const warnings = view.keys.seen
    ? []
    : [
        unreadable + failed > 0 && t("not_read", unreadable, failed, rows),
        quoted < entries.length && `${t("sampled", quoted, entries.length)} ${t("sampled_search")}`,
      ].filter(Boolean);
  const all = () => entries.filter((entry) => entry.section !== MENTION && !entry.rejected).length;
  return [
    warnings.length > 0 &&
      h(
        "p.note.closable",
        {},
        warnings.join(" "),
        button("quiet", "seen", () => go({ seen: 1 }, true), t("close")),
      ),
    filters.length > 0 &&
      h(
        "p.note.closable",
        { role: "status" },
        `${t("filtered", shown.comparisons, all())} (${filters.join("; ")})`,
        button("quiet", "clear", () => go(without(FILTER_KEY)), t("clear")),
      ),
  ];
}

function drawHeader() {
  const { reviews, naming, judging } = coverage();
  const tab = (page) =>
    h(
      "a",
      { href: hrefTo(page), "data-key": `tab ${page}`, "aria-current": page === currentPage() && "page" },
      t(`tab_${page}`),
      page === "corrections" && corrections.size > 0 && h("span.tally", {}, number(corrections.size)),
    );
  const otherLanguage = () => go({ lang: language() === "zh" ? "en" : "zh" });
  header.replaceChildren(
    h(
      "div",
      {},
      h(
        "div.heading",
        {},
        h("div", {}, h("h1", {}, reportTitle()), h("p", {}, t("subtitle", reviews, naming, judging))),
        h("div.tools", {}, workStatus(), jumpList(), button("quiet", "language", otherLanguage, t("other_language"))),
      ),
      h(
        "nav",
        {},
        [ANSWERS, CHECKS].map((pages) => h("div", {}, Object.keys(pages).map(tab))),
      ),
    ),
  );
}

function jumpList() {
  const options = (level) =>
    h(
      "optgroup",
      { label: t(`${level}s`) },
      namesAt(level)
        .sort((a, b) => reviewed.has(b) - reviewed.has(a) || byText(nameOf(a), nameOf(b)))
        .map((name) =>
          h(
            "option",
            { value: `${level}/${name}`, selected: view.page === level && view.name === name && "" },
            nameOf(name),
          ),
        ),
    );
  const onchange = () => select.value && (location.hash = hrefTo(...select.value.split(/\/(.*)/s, 2)));
  const select = h(
    "select",
    { "aria-label": t("jump"), "data-key": "jump", onchange },
    h("option", { value: "" }, t("jump")),
    options("product"),
    options("brand"),
  );
  return select;
}

// A followed link has no state yet, and starts at the top. Back and Forward restore their own place.
onpopstate = () => {
  const isNew = !history.state;
  if (isNew) history.replaceState({}, "");
  pending = {};
  update();
  if (!isNew || dialog.open) return;
  if (!header.contains(document.activeElement)) main.focus({ preventScroll: true });
  scrollTo(0, 0);
};

function setPrinting(value) {
  printing = value;
  update({ redraw: true });
}
onbeforeprint = () => setPrinting(true);
onafterprint = () => setPrinting(false);

let drawnWidth = contentWidth();
onresize = () => {
  if (drawnWidth === contentWidth()) return;
  drawnWidth = contentWidth();
  update({ redraw: true });
};

// Another tab of the same report made a correction.
onstorage = ({ key }) => {
  if (key !== STORE) return;
  loadWork();
  applyCorrections();
  update({ recount: true });
};
onbeforeunload = (event) => void (!isKept && unsavedCount() > 0 && event.preventDefault());

history.replaceState({}, "");
loadWork();
applyCorrections();
update();
