// The share of wins over time, with its likely range and the share that was to be expected.

const periodLabels = new Map(data.periods);
const periodLabel = (period) => periodLabels.get(period) ?? "";

// Where each period lies on the axis. A stretch with no reviews takes one place, however long it is.
const periodPlaces = new Map();
data.periods.forEach(([period], i) => {
  const [before] = data.periods[i - 1] ?? [];
  periodPlaces.set(period, i ? periodPlaces.get(before) + Math.min(2, period - before) : 0);
});

// For each of the cells, its periods in which some review picks a side.
function periodsOf(cells) {
  const series = new Map(cells.map((cell) => [cell.who, { cell, periods: new Map() }]));
  eachView(shown.section(HEAD_TO_HEAD), cells[0].level, (entry, who, rival, outcome, camp) => {
    const { cell, periods } = series.get(who) ?? {};
    if (!cell || !entry.period || (cell.rival !== ALL && cell.rival !== rival)) return;
    if (!periods.has(entry.period)) periods.set(entry.period, Object.assign(tally([], cell), { period: entry.period }));
    periods.get(entry.period).add(entry.voice, camp, rules.bits[outcome]);
  });
  return [...series.values()].map(({ cell, periods }) => ({
    cell,
    points: [...periods.values()].filter((point) => point.decided).sort((a, b) => a.period - b.period),
  }));
}

function timelineCard(cells, file) {
  const series = data.periods.length > 1 && cells.length ? periodsOf(cells).filter(({ points }) => points.length) : [];
  if (!series.length) return null;
  const room = printing ? PRINT_WIDTH : contentWidth() - 42;
  const across = Math.min(series.length, room > 1000 && series.length !== 4 ? 3 : room > 600 ? 2 : 1);
  const width = Math.floor((room - 24 * (across - 1)) / across);
  const rows = () =>
    series.flatMap(({ points }) => points.map((point) => ({ period: periodLabel(point.period), ...figures(point) })));
  const chart = ({ cell, points }) =>
    h("figure", {}, h("figcaption", {}, titleOf(selectionOf(cell))), timeline(points, width));
  return card(
    {
      title: t("timeline"),
      help: t("timeline_help", t(`unit_${data.period_unit}`)),
      rows,
      image: true,
      file: [file, t("timeline")].filter(Boolean).join(" · "),
    },
    h("div.charts", { style: `grid-template-columns:repeat(${across},minmax(0,1fr))` }, series.map(chart)),
    h(
      "p.key",
      {},
      ["share", "band", "expected"].map((kind) => h("span", {}, h(`i.swatch.${kind}`), t(`key_${kind}`))),
    ),
  );
}

function timeline(points, width) {
  const height = 190,
    left = 38,
    top = 10,
    bottom = height - 40;
  const step = (width - left) / (Math.max(...periodPlaces.values()) + 1);
  const x = (period) => left + step * (periodPlaces.get(period) + 0.5),
    y = (share) => bottom - share * (bottom - top);
  const line = (run, share) => run.map((point) => `${x(point.period)},${y(share(point))}`).join("L");
  const bound = (end) => (point) => interval(point.win, point.decided)[end];
  const rule = (share) => [
    h("line.rule", { x1: left, x2: width, y1: y(share), y2: y(share) }),
    h("text", { x: left - 6, y: y(share) + 4, "text-anchor": "end" }, percent(share)),
  ];
  // Lines join neighbouring periods only. The band's stroke shows it for a period that stands alone.
  const runs = [];
  points.forEach((point, i) =>
    point.period === points[i - 1]?.period + 1 ? runs.at(-1).push(point) : runs.push([point]),
  );
  const curves = (run) => [
    h(`path.band.${run.length > 1 ? "" : "alone"}`, {
      d: `M${line(run, bound(1))}L${line(run.toReversed(), bound(0))}Z`,
    }),
    h("path.expected", {
      d: `M${line(run, (point) => point.expected / point.decided)}${run.length > 1 ? "" : "m-7,0h14"}`,
    }),
    h("path.share", { d: `M${line(run, (point) => point.win / point.decided)}` }),
  ];
  const every = Math.ceil(72 / step);
  const labels = data.periods
    .filter(([period]) => periodPlaces.get(period) % every === 0)
    .map(([period, label]) =>
      h("text", { x: Math.min(x(period), width - 3.3 * label.length), y: bottom + 18, "text-anchor": "middle" }, label),
    );
  const counts = step > 15 && [
    h("text.n", { x: left - 6, y: bottom + 34, "text-anchor": "end" }, "n"),
    points.map((point) =>
      h("text.n", { x: x(point.period), y: bottom + 34, "text-anchor": "middle" }, number(point.decided)),
    ),
  ];
  const dots = points.map((point) => dot(point, x(point.period), y(point.win / point.decided)));
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "group" },
    [0, 0.5, 1].map(rule),
    runs.map(curves),
    labels,
    counts,
    dots,
  );
}

function dot(point, cx, cy) {
  const keys = panelKeys({ ...selectionOf(point), period: point.period });
  const words = `${periodLabel(point.period)}: ${t("cell", point.win, point.loss, point.reviews)}`;
  const onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), go(keys));
  return h(
    "circle",
    {
      cx,
      cy,
      r: 4.5,
      tabindex: 0,
      role: "button",
      "aria-label": words,
      "data-key": JSON.stringify(keys),
      onclick: () => go(keys),
      onkeydown,
    },
    h("title", {}, words),
  );
}
