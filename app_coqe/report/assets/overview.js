// The first page: the answers, then the tables behind them.

const MATRIX_ROWS = 6,
  TIMELINES = 3;
const chosenLevel = () => (view.keys.level === "brand" ? "brand" : "product");

function overviewPage() {
  const own = shown.ownReviews("product"),
    totals = totalsOf("product"),
    brands = totalsOf("brand");
  const rivals = totals.filter((cell) => !own.has(cell.who));
  const charted = totals
    .filter((cell, i) => own.has(cell.who) && (!i || cell.decided >= rules.min_count))
    .slice(0, TIMELINES);
  return [
    shown.patterns.length > 0 && card({ title: t("matches") }, evidenceList("matches", t("matches"), {}, 5)),
    overviewHeadlines(),
    matrixCard(),
    timelineCard(charted),
    own.has(rules.unnamed) &&
      h("p.note", {}, t(own.size > 1 ? "some_unnamed" : "no_product_column", own.get(rules.unnamed))),
    totalsCard(
      "products",
      "product",
      totals.filter((cell) => own.has(cell.who)),
    ),
    brands.some((cell) => cell.reviews) && totalsCard("brands", "brand", brands),
    rivals.length > 0 && totalsCard("rivals", "product", rivals),
    coverageTiles(),
  ];
}

function levelSwitch() {
  const option = (level) =>
    Object.assign(
      button("quiet", `level ${level}`, () => go({ level, a: "", b: "" }), t(`${level}s`)),
      { ariaPressed: level === chosenLevel() },
    );
  const hasBrands = chosenLevel() === "brand" || shown.cells(HEAD_TO_HEAD, "brand").list.length > 0;
  return hasBrands && h("span.switch", {}, option("product"), option("brand"));
}

// Rows are what has reviews of its own, and columns are whatever those are compared with.
function matrixCard() {
  const level = chosenLevel(),
    cells = shown.cells(HEAD_TO_HEAD, level),
    own = shown.ownReviews(level);
  const names = cells.totals().map((cell) => cell.who),
    owned = names.filter((name) => own.has(name) && name !== rules.unnamed);
  const rows = owned.length ? names.filter((name) => own.has(name)) : names;
  const inView = (name) => sum(rows.slice(0, MATRIX_ROWS).map((row) => cells.get(row, name)?.reviews ?? 0));
  const rivals = new Set(rows.flatMap((row) => cells.rivalsOf(row).map((cell) => cell.rival)));
  const columns = names
    .filter((name) => rivals.has(name))
    .map((name) => [name, inView(name)])
    .sort((a, b) => b[1] - a[1])
    .map(([name]) => name);
  const linked = (name) => [name, link(level, name)];
  const exported = () => cells.list.filter((cell) => cell.aspect === ALL).map(figures);
  return card(
    { title: t("matrix"), help: t("matrix_help"), tools: levelSwitch(), rows: exported, image: true },
    grid("matrix", rows.map(linked), columns.map(linked), (who, rival) => cells.get(who, rival), {
      more: "more_rivals",
      corner: t("matrix_corner"),
      size: MATRIX_ROWS,
    }),
    rows.length > 0 && gridKey(),
  );
}

// A tile counts reviews, as the panel that it opens does.
function tile(label, selection) {
  const found = entriesIn(selection);
  return opener(
    "stat",
    selection,
    h("span", {}, label),
    h("b", {}, number(reviewsIn(found))),
    h("small", {}, t("behind", reviewsIn(found), found.length)),
  );
}

function coverageTiles() {
  return h(
    "div.stats",
    {},
    tile(t("with_verdict"), { section: HEAD_TO_HEAD }),
    tile(t("without_verdict"), { section: MENTION, silent: 1 }),
    rules.sections.slice(1).map((section) => tile(t(section), { section })),
  );
}
