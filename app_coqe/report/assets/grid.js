// Tables of cells.

const NAME_WIDTH = 150,
  CELL_WIDTH = 116,
  PRINT_WIDTH = 700;
const columnsThatFit = () =>
  Math.max(2, Math.floor(((printing ? PRINT_WIDTH : contentWidth() - 42) - NAME_WIDTH) / CELL_WIDTH));
const contentWidth = () => Math.min(1240, innerWidth - 48);

function gridCell(cell) {
  if (!cell) return zero("·");
  const camps =
    cell.section === HEAD_TO_HEAD &&
    [OWNERS, RIVAL_OWNERS].map((camp) =>
      h("small", {}, h("span", {}, t(`${rules.camps[camp]}_short`)), recordOf(cell.record(camp))),
    );
  const element = opener(
    `cell.${cell.finding}.${cell.decided < rules.min_count ? "few" : ""}`,
    selectionOf(cell),
    h(
      "span",
      {},
      h("b", {}, `${SIGNS[cell.finding] ?? ""} ${score(cell.win, cell.loss)}`),
      h("small", {}, t("of", cell.reviews)),
    ),
    range(cell),
    camps,
  );
  element.ariaLabel = `${titleOf(selectionOf(cell))}: ${t("cell", cell.win, cell.loss, cell.reviews)} ${cell.finding && t(cell.finding)}`;
  return element;
}

// `rows` and `columns` are [key, heading] pairs. Columns that do not fit go on in a table below, so none is
// ever off the screen or the paper. With `whole`, printing shows them all.
function grid(id, rows, columns, cellAt, { more = "more_aspects", whole = false, corner = "", size = 10 } = {}) {
  if (!rows.length) return empty();
  const fit = columnsThatFit(),
    slices = [];
  for (let i = 0; i < columns.length; i += fit) slices.push(columns.slice(i, i + fit));
  const slice = (some, index) => {
    const filled = rows.filter(([row]) => !index || some.some(([column]) => cellAt(row, column)));
    const line = ([row, heading]) => {
      const element = tableRow([
        heading.cloneNode?.(true) ?? heading,
        ...some.map(([column]) => gridCell(cellAt(row, column))),
      ]);
      element.classList.toggle("total", row === ALL);
      return element;
    };
    const [lines, moreRows] = paged(`${id}${index}`, filled, line, size, { whole });
    const classes = `grid.${some[0][0] === ALL ? "summed" : ""}`;
    return h("div.slice", {}, tableOf(classes, [corner, ...some.map(([, heading]) => heading)], lines), moreRows);
  };
  return paged(id, slices, slice, 1, { step: 1, label: more, whole });
}

// All aspects together, then the verdicts that name none, then each aspect by its reviews.
function aspectsIn(cells) {
  const counts = groupBy(cells, (cell) => cell.aspect).map(([aspect, same]) => [
    aspect,
    sum(same.map((cell) => cell.reviews)),
  ]);
  const sorted = counts.sort((a, b) => (b[0] === rules.overall) - (a[0] === rules.overall) || b[1] - a[1]);
  return [ALL, ...sorted.map(([aspect]) => aspect)].map((aspect) => [aspect, aspectOf(aspect)]);
}

// How to read a cell, in one line under a grid.
function gridKey(hasRivals = true) {
  return h(
    "p.key",
    {},
    h("span", {}, h("b", {}, "9–2"), t("key_score")),
    hasRivals && h("span", {}, t("key_camps")),
    h(
      "span",
      {},
      h("span.range", {}, h("i", { style: "left:45%;width:45%" }), h("u", { style: "left:60%" })),
      t("key_range"),
    ),
    h("span", {}, badge("strength"), badge("weakness"), t("key_finding")),
  );
}

function totalsCard(id, level, totals) {
  const own = shown.ownReviews(level);
  const part = (cell, selection, text) =>
    text ? opener("count", { ...selectionOf(cell), ...selection }, text) : zero();
  const camp = (cell, index) =>
    part(cell, { camp: rules.camps[index] }, cell.record(index)[1] && recordOf(cell.record(index)));
  const verdict = (cell, kind) =>
    part(cell, { outcome: rules.verdicts[kind] }, cell.count(kind) && number(cell.count(kind)));
  const headings = [
    level,
    "own_reviews",
    "compared_in",
    ...rules.verdicts,
    "in_own",
    "in_rivals",
    "likely",
    "against_expected",
  ].map((key) => t(key));
  const rows = () => totals.map((cell) => ({ ...figures(cell), own_reviews: own.get(cell.who) ?? 0 }));
  return card(
    { title: t(id), help: t(`${id}_help`), rows },
    table(id, "totals", headings, totals, (cell) => [
      link(level, cell.who),
      own.has(cell.who) ? number(own.get(cell.who)) : zero(),
      part(cell, {}, cell.reviews && number(cell.reviews)),
      ...rules.verdicts.map((_, kind) => verdict(cell, kind)),
      camp(cell, OWNERS),
      camp(cell, RIVAL_OWNERS),
      range(cell),
      cell.finding
        ? badge(cell.finding)
        : zero(cell.decided < rules.min_count ? t("too_few_short") : t("not_clear_short")),
    ]),
  );
}

// Every name's total, with the reviewed ones that nobody compared at the end.
function totalsOf(level) {
  const cells = shown.cells(HEAD_TO_HEAD, level);
  const uncompared = [...shown.ownReviews(level).keys()].filter((name) => !cells.get(name));
  return [...cells.totals(), ...uncompared.map((name) => new Cell(HEAD_TO_HEAD, level, name, ALL, ALL))];
}
