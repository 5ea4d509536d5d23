// One function per page of the report. Each takes the entries that the filters leave.

const COLUMNS = 8;
const bare = (found) => found.map((entry) => ({ entry }));
const stat = (label, found, value, detail) => opener("stat", label, found, h("span", {}, label), h("b", {}, number(value)), h("small", {}, detail));
const share = (some, all) => t("of_comparisons", all.length, percent(some.length / (all.length || 1)));

function overview(shown) {
  const views = viewsOf(shown, "head_to_head"), own = ownReviews("product");
  const reviews = [...own.values()].reduce((a, b) => a + b, 0);
  const owners = tally(views.filter((view) => view.who === view.entry.group.product));
  const comparing = new Set(shown.map((entry) => `${entry.voice} ${entry.group.product}`)).size;
  const products = withUncompared(tallyBy(views, "who"), own);
  const rivals = products.filter((row) => !own.has(row.name));
  const brands = ownReviews("brand"), brandViews = viewsOf(shown, "head_to_head", "brand");
  const ofSeveralModels = ({ views }) =>
    new Set(views.map(({ who, entry }) => (brandOf.get(entry.product) === who ? entry.product : entry.rival))).size > 1;
  const brandRows = withUncompared(tallyBy(brandViews, "who"), brands).filter((row) => brandNames.has(row.name));
  return [
    state.search && card(t("matches"), "", null, evidenceList(t("matches"), bare(shown))),
    h("div.stats", {}, stat(t("comparing"), bare(shown), comparing, t("of_reviews", reviews, percent(comparing / (reviews || 1)))),
      rules.sections.map((section) => {
        const found = shown.filter((entry) => entry.section === section);
        return stat(t(section), bare(found), found.length, share(found, shown));
      })),
    own.has(rules.unnamed) && h("p.note", {}, t(own.size > 1 ? "some_unnamed" : "no_product_column", own.get(rules.unnamed))),
    findings([...clearCells(views.filter((view) => !isModelless(view.who))), ...clearCells(brandViews).filter(ofSeveralModels)], owners.decided > 0 && [" ", opener("inline", t("owners_title"), owners.views, t("owners_here", owners.win, owners.decided))]),
    totals(t("products"), t("products_help"), "product", products.filter((row) => own.has(row.name)), own),
    brandRows.length > 0 && totals(t("brands"), t("brands_help"), "brand", brandRows, brands),
    rivals.length > 0 && totals(t("rivals"), t("rivals_help"), "product", rivals),
  ];
}

function withUncompared(rows, own) {
  const compared = new Set(rows.map((row) => row.name));
  return [...rows, ...[...own.keys()].filter((name) => !compared.has(name)).map((name) => ({ name, ...tally([]) }))];
}

// Each name's total and aspects, and what holds against one rival only.
function clearCells(views) {
  return tallyBy(views, "who").filter((total) => total.reviews >= rules.min_count).flatMap((total) => {
    const titled = (cell, ...about) => ({ ...cell, title: about.join(" · ") }), who = nameOf(total.name);
    const aspects = tallyBy(total.views, "aspect").filter((cell) => cell.name !== rules.unstated).flatMap((cell) => [
      titled(cell, who, aspectOf(cell.name)),
      ...tallyBy(cell.views, "rival").filter((one) => one.finding !== cell.finding)
        .map((one) => titled(one, t("versus", who, nameOf(one.name)), aspectOf(cell.name))),
    ]);
    return [...aspects, titled(total, who, t("all_aspects"))].filter((cell) => cell.finding);
  });
}

function findings(cells, ownersNote) {
  const column = (kind) => {
    const found = cells.filter((cell) => cell.finding === kind).sort((a, b) => Math.abs(b.win - b.loss) - Math.abs(a.win - a.loss));
    const list = h("div.findings");
    const more = paged(list, found, (cell) => h("div", {},
      opener("finding", cell.title, cell.views, h("b", {}, cell.title), h("span", {}, t("cell", cell.win, cell.loss, cell.reviews)), range(cell))), 5);
    return h("div", {}, h(`h3.${kind}`, {}, `${SIGNS[kind]} ${t(`all_${kind}`)}`), list, more, !found.length && h("p.empty", {}, t("none_clear")));
  };
  return card(t("findings"), t("findings_help", rules.min_count), null,
    h("div.pair", {}, column("strength"), column("weakness")), h("p.caution", {}, t("owners"), ownersNote));
}

function totals(title, help, level, rows, own) {
  const exported = () => rows.map((row) => ({ [level]: row.name, own_reviews: own?.get(row.name) ?? 0, ...figures(row) }));
  const part = (row, kind) => {
    const open = () => openEvidence(`${nameOf(row.name)} · ${t(kind)}`,
      Object.assign(row.views.filter((view) => rules.verdicts[row.said.get(view.entry.voice)] === kind), { partial: true }));
    return row[kind] ? button("count", open, number(row[kind])) : h("span.zero", {}, "0");
  };
  const bar = (row) => h("span.bar", {}, VERDICTS.map((kind) => row[kind] > 0 && h(`i.${kind}`, { style: `flex:${row[kind]}`, title: t(kind) })));
  const headings = [t(level), t("own_reviews"), t("compared_in"), "", ...VERDICTS.map((kind) => h(`span.key.${kind}`, {}, t(kind))), t("likely")];
  return card(title, help, exported, table("totals", headings, rows, (row) => [
    link(level, row.name), own?.has(row.name) ? number(own.get(row.name)) : h("span.zero", {}, "–"),
    row.reviews ? opener("count", nameOf(row.name), row.views, number(row.reviews)) : h("span.zero", {}, "0"), bar(row),
    ...VERDICTS.map((kind) => part(row, kind)), row.decided ? [range(row), h("small", {}, `${Math.round(100 * row.low)}–${percent(row.high)}`)] : "",
  ]));
}

// The commonest opinion words that fit on one line of a cell.
function opinionLine(whose, views) {
  const words = groupBy(views, (view) => view.entry.opinion).slice(0, 3).map(([word]) => word);
  const line = () => t(whose, words.join(", "));
  while (words.length > 1 && new TextEncoder().encode(line()).length > 18) words.pop();
  return words.length > 0 && h("q", {}, line());
}

function gridCell(title, cell) {
  if (!cell) return h("span.zero", {}, "·");
  const whose = (view) => (view.theirs && rules.flipped[view.outcome] !== view.outcome ? "theirs" : "ours");
  const words = ["ours", "theirs"].map((side) => opinionLine(side, cell.views.filter((view) => whose(view) === side)));
  const element = opener(`cell.${cell.finding}.${cell.decided < rules.min_count ? "few" : ""}`, title, cell.views,
    h("span", {}, h("b", {}, `${SIGNS[cell.finding] ?? ""} ${number(cell.win)}–${number(cell.loss)}`), h("small", {}, t("of", cell.reviews))),
    range(cell), words);
  element.ariaLabel = `${title}: ${t("cell", cell.win, cell.loss, cell.reviews)} ${cell.finding && t(cell.finding)}`;
  return element;
}

// Rows of `views` grouped by `field`, and a column per aspect.
function grid(title, help, views, field, level, total, limit = COLUMNS) {
  const all = tallyBy(views, "aspect").map((cell) => cell.name).sort((a, b) => (a === rules.unstated) - (b === rules.unstated));
  const aspects = all.slice(0, limit);
  const rows = [...(total && views.length ? [{ name: total, total, ...tally(views) }] : []), ...(field ? tallyBy(views, field) : [])];
  const exported = () => rows.flatMap((row) => [{ ...row, name: "(all)" }, ...tallyBy(row.views, "aspect")]
    .map((cell) => ({ name: row.name, aspect: cell.name, ...figures(cell) })));
  const wider = () => element.replaceWith(grid(title, help, views, field, level, total, limit + 2 * COLUMNS));
  const element = card(title, help, rows.length > 0 && exported,
    table(`grid.${total ? "summed" : ""}`, ["", t("all_aspects"), ...aspects.map(aspectOf)], rows, (row) => {
      const cells = new Map(tallyBy(row.views, "aspect").map((cell) => [cell.name, cell]));
      const about = field === "who" ? nameOf(row.name) : t("versus", nameOf(views[0].who), nameOf(row.name));
      return [row.total ?? link(level, row.name), gridCell(about, row), ...aspects.map((a) => gridCell(`${about} · ${aspectOf(a)}`, cells.get(a)))];
    }),
    all.length > limit && button("more", wider, t("more_aspects", all.length - limit)));
  return element;
}

function profile(shown, level, name) {
  const known = level === "brand" ? [...new Set(brandOf.values())] : [...brandOf.keys()];
  if (!known.includes(name)) return unknown(level, name, known);
  const mine = (section) => viewsOf(shown, section, level).filter((view) => view.who === name);
  const views = mine("head_to_head"), own = ownReviews("product"), unresolved = mine("unresolved");
  const models = level === "brand" && withUncompared(tallyBy(viewsOf(shown, "head_to_head"), "who"), own).filter((row) => brandOf.get(row.name) === name);
  return [
    h("div.profile", {}, h("h2", {}, nameOf(name), modelless(level, name)),
      h("p", {}, t("profile", ownReviews(level).get(name) ?? 0, tally(views).reviews),
        level === "product" && brandOf.get(name) !== name && [` · ${t("brand")} `, link("brand", brandOf.get(name))])),
    grid(t("head_to_head"), `${t("grid_help")} ${models ? t("brands_help") : ""}`, views, "rival", level, t("all_rivals")),
    findings(clearCells(views)),
    ["field", "expectation"].map((section) => mine(section).length > 0 && grid(t(section), t(`${section}_help`), mine(section), null, level, t(`the_${section}`))),
    models && totals(t("products"), "", "product", models, own),
    unresolved.length > 0 && h("p", {}, opener("inline", t("unresolved"), unresolved, t("also_unresolved", unresolved.length))),
  ];
}

function unknown(level, name, known) {
  const pairs = [...fold(name)].map((_, i, letters) => letters.slice(i, i + 2).join(""));
  const closest = known.map((other) => [pairs.filter((pair) => fold(other).includes(pair)).length, other]).sort((a, b) => b[0] - a[0]);
  return card(t("unknown", name), t("closest"), null, h("ul", {}, closest.slice(0, 8).map(([, other]) => h("li", {}, link(level, other)))));
}

const sectionPage = (section) => (shown) => grid(t(section), `${t(`${section}_help`)} ${t("grid_help")}`, viewsOf(shown, section), "who", "product");

function unresolvedPage(shown) {
  const views = viewsOf(shown, "unresolved");
  const reasons = groupBy(views, (view) => view.entry.doubt).map(([doubt, found]) => stat(t(doubt), found, found.length, share(found, views)));
  return [h("div.stats", {}, reasons), card(t("unresolved"), t("unresolved_help"), null, evidenceList(t("unresolved"), views))];
}

function namesPage() {
  const matching = (rows) => rows.filter((row) => fold(`${row.name} ${row.product}`).includes(fold(state.search)));
  const names = matching(data.names), open = matching(data.suggested_aliases);
  const spellings = (rows) => rows.map((row) => h("span.tag", {}, `${row.name} ×${number(row.mentions)}`));
  return [
    card(t("names"), t("names_help"), () => names,
      table("plain", [t("product"), t("typed")], groupBy(names, (row) => row.product), ([product, rows]) => [brandOf.has(product) ? link("product", product) : product, spellings(rows)], 15)),
    card(t("aliases"), t("aliases_help"), () => open,
      table("plain", [t("typed"), t("mentions"), t("suggestion")], open, (row) => [row.name, number(row.mentions), row.suggestion], 15)),
  ];
}

function methodPage() {
  const sums = (total) => {
    const rows = Object.entries(data.summary).filter(([key]) => key.startsWith(total));
    return table("sums", [t(total), number(rows[0][1])], rows.slice(1), ([key, count]) => [t(key.replace("comparisons_", "")), number(count)]);
  };
  return [
    card(t("reconcile"), t("reconcile_help"), null, h("div.pair", {}, h("div", {}, sums("rows")), h("div", {}, sums("comparisons")))),
    card(t("method"), "", null, h("ul.method", {}, data.product_columns.length > 0 && h("li", {}, t("product_column", data.product_columns.join(", "))),
      ["method_model", "method_score", "method_count", "method_range", "inferred_help", "owners"].map((key) => h("li", {}, t(key, rules.least_score))))),
  ];
}
