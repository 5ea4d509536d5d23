// Any two products or brands, side by side.

// The two that the address names. Until it does, the most compared one and its most frequent rival.
function comparedPair() {
  const cells = shown.cells(HEAD_TO_HEAD, chosenLevel()),
    names = cells.totals().map((cell) => cell.who);
  const asked = (key) => [finalName(view.keys[key] ?? "")].find((name) => products.has(name));
  const a = asked("a") ?? names[0];
  const b = [asked("b"), cells.rivalsOf(a)[0]?.rival, ...names].find((name) => name && name !== a);
  return a && b ? [a, b] : [];
}

function comparePage() {
  const level = chosenLevel(),
    cells = shown.cells(HEAD_TO_HEAD, level),
    [a, b] = comparedPair();
  if (!a) return card({ title: t("compare"), tools: levelSwitch() }, empty());
  const names = new Set([...totalsOf(level).map((cell) => cell.who), a, b]);
  const options = (other) =>
    [...names]
      .filter((name) => name !== other)
      .map((name) => [name, nameOf(name)])
      .sort((x, y) => x[1].localeCompare(y[1]));
  const file = t("versus", nameOf(a), nameOf(b)),
    direct = cells.get(a, b);
  return [
    h(
      "div.pickers",
      {},
      chooser(t("compare_first"), "a", options(b), a),
      chooser(t("compare_second"), "b", options(a), b),
      levelSwitch(),
    ),
    duelCard(cells, a, b, file),
    h("div.pair", {}, sharedRivalsCard(cells, a, b, file), allRivalsCard(cells, a, b, file)),
    direct && timelineCard([direct], file),
  ];
}

function duelCard(cells, a, b, file) {
  const found = aspectsIn(cells.aspectsOf(a, b))
    .map(([aspect]) => cells.get(a, b, aspect))
    .filter(Boolean);
  const most = Math.max(1, ...found.flatMap((cell) => [OWNERS, RIVAL_OWNERS].map((index) => cell.record(index)[1])));
  const camp = (cell, index) =>
    h("span.record", {}, h("span", {}, recordOf(cell.record(index))), split(cell.record(index), most));
  const leader = ({ finding, decided }) =>
    finding
      ? h(`span.badge.${finding}`, {}, t("ahead", nameOf(finding === "strength" ? a : b)))
      : zero(t(decided < rules.min_count ? "too_few_short" : "not_clear_short"));
  const headings = [
    t("aspect_heading"),
    t("together"),
    t("owners_of", nameOf(a)),
    t("owners_of", nameOf(b)),
    t("expected"),
    t("against_expected"),
  ];
  return card(
    { title: file, help: t("duel_help", nameOf(a), nameOf(b)), rows: () => found.map(figures), image: true },
    !found.length
      ? empty("never_compared")
      : [
          table(
            "duel",
            "duel",
            headings,
            found,
            (cell) => [
              aspectOf(cell.aspect),
              opener("count", selectionOf(cell), score(cell.win, cell.loss)),
              camp(cell, OWNERS),
              camp(cell, RIVAL_OWNERS),
              score(Math.round(cell.expected), cell.decided - Math.round(cell.expected)),
              leader(cell),
            ],
            12,
          ),
          h(
            "p.key",
            {},
            [
              [a, "win"],
              [b, "loss"],
            ].map(([name, kind]) => h("span", {}, h(`i.swatch.${kind}`), t("prefer", nameOf(name)))),
          ),
        ],
  );
}

// A card with a column for each of the two.
function twoColumns(id, options, [a, b], rows, cellAt) {
  const exported = () =>
    rows
      .flatMap(([row]) => [cellAt(row, a), cellAt(row, b)])
      .filter(Boolean)
      .map(figures);
  return card(
    { title: t(id), help: t(`${id}_help`), rows: exported, image: true, file: `${options.file} · ${t(id)}` },
    options.above,
    grid(
      id,
      rows,
      [a, b].map((name) => [name, link(chosenLevel(), name)]),
      cellAt,
      { whole: true, size: 6 },
    ),
  );
}

function sharedRivalsCard(cells, a, b, file) {
  const shared = cells
    .rivalsOf(a)
    .map((cell) => cell.rival)
    .filter((rival) => cells.get(b, rival));
  const aspects = aspectsIn(shared.flatMap((rival) => [...cells.aspectsOf(a, rival), ...cells.aspectsOf(b, rival)]));
  const [aspect] = aspects.find(([key]) => key === view.keys.aspect) ?? [ALL];
  const rows = shared
    .filter((rival) => cells.get(a, rival, aspect) || cells.get(b, rival, aspect))
    .map((rival) => [rival, link(chosenLevel(), rival)]);
  const above = shared.length > 0 && chooser(t("aspect_heading"), "aspect", aspects, aspect);
  return twoColumns("shared", { file: `${file} · ${aspectOf(aspect)}`, above }, [a, b], rows, (rival, who) =>
    cells.get(who, rival, aspect),
  );
}

function allRivalsCard(cells, a, b, file) {
  const aspects = aspectsIn([...cells.aspectsOf(a), ...cells.aspectsOf(b)]);
  return twoColumns("by_aspect", { file }, [a, b], aspects, (aspect, who) => cells.get(who, ALL, aspect));
}
