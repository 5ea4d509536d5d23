// Findings as sentences, each with its count and one quote.

const FEWEST_HEADLINES = 3,
  MOST_HEADLINES = 5,
  QUOTE_LENGTH = 70;
const isSpecific = (cell) => cell.aspect !== ALL && cell.aspect !== rules.overall;
const mirrorOf = (cell) => shown.cells(cell.section, cell.level).get(cell.rival, cell.who, cell.aspect);

// The overview's: the clearest findings that do not repeat each other, for products and then for brands.
function overviewHeadlines() {
  const [byProduct, byBrand] = ["product", "brand"].map((level) => shown.cells(HEAD_TO_HEAD, level));
  const fromWinner = (cell) => (cell.rival !== ALL && cell.finding === "weakness" ? mirrorOf(cell) : cell);
  const vagueness = (cell) => 2 * (cell.rival === ALL) + !isSpecific(cell) + 0.5 * (cell.level === "brand");
  const findings = [...byProduct.findings, ...byBrand.findings]
    .map(fromWinner)
    .sort((a, b) => vagueness(a) - vagueness(b));
  const chosen = [];
  for (const cell of findings) if (chosen.length < MOST_HEADLINES && isNews(cell, chosen)) chosen.push(cell);
  const fillers = mostDiscussed(byProduct, chosen);
  const loyalty = new Loyalty();
  for (const cell of byProduct.list)
    if (cell.rival !== ALL && cell.aspect === ALL && cell.who < cell.rival) loyalty.add(cell);
  const help = loyalty.decided
    ? t("findings_help", percent(loyalty.loyal / loyalty.decided))
    : t("findings_help_plain");
  return card(
    {
      title: t("findings"),
      help,
      image: chosen.length + fillers.length > 0,
      rows: byProduct.findings.length > 0 && (() => findingRows(byProduct)),
    },
    !chosen.length && h("p.verdictless", {}, t("no_finding")),
    h("ol.headlines", {}, [...chosen, ...fillers].map(headline)),
    loyalty.decided > 0 && !byProduct.list.some(hasBothSides) && h("p.key", {}, t("one_sided")),
  );
}

const hasBothSides = (cell) => cell.record(OWNERS)[1] > 0 && cell.record(RIVAL_OWNERS)[1] > 0;
const findingRows = (cells) => cells.list.filter((cell) => cell.finding).map(figures);

// One product's weak aspect loses to every rival, which is worth saying twice at most.
function isNews(cell, told) {
  const alike = told.filter(
    (other) => other.aspect === cell.aspect && (other.who === cell.who || other.rival === cell.rival),
  );
  return alike.length < 2 && !told.some((other) => repeats(cell, other));
}

// Whether `cell` is about the same names and aspect as one that was told already, or merely sums it up.
function repeats(cell, told) {
  const names = [told.who, told.rival].flatMap((name) => [name, cell.level === "brand" && products.get(name)?.brand]);
  const sameNames = names.includes(cell.who) && (cell.rival === ALL || names.includes(cell.rival));
  return sameNames && (cell.aspect === told.aspect || !isSpecific(cell));
}

// Where findings are few, what is most discussed fills the list, and says that it is no finding.
function mostDiscussed(cells, told) {
  if (told.length >= FEWEST_HEADLINES) return [];
  const ownership = (cell) => cell.record(OWNERS)[1] - cell.record(RIVAL_OWNERS)[1] || byText(cell.rival, cell.who);
  const hasAspect = (cell) => isSpecific(cell) && cell.decided >= rules.min_count;
  const pairs = cells.list.filter(
    (cell) =>
      cell.rival !== ALL && !cell.finding && cell.decided > 1 && cell.aspect !== rules.overall && ownership(cell) > 0,
  );
  const fresh = pairs.filter((cell) => !told.some((other) => repeats(cell, other)));
  return fresh
    .sort((a, b) => hasAspect(b) - hasAspect(a) || b.decided - a.decided)
    .slice(0, FEWEST_HEADLINES - told.length);
}

const leadOf = (cell) => (cell.finding === "weakness" ? -1 : 1);

// Of the cells that make up a total, the one that adds most to its finding.
function foremost(parts, total) {
  const share = (part) => leadOf(total) * (part.win - part.expected);
  return parts.filter((part) => share(part) > 0).sort((a, b) => share(b) - share(a))[0];
}

function rivalPhrase(cell) {
  if (cell.rival !== ALL) return nameOf(cell.rival);
  const rivals = shown.cells(cell.section, cell.level).rivalsOf(cell.who, cell.aspect);
  const top = foremost(rivals, cell);
  if (!top) return t(`the_${cell.section}`);
  return rivals.length > 1 ? t("rivals_such_as", nameOf(top.rival)) : nameOf(top.rival);
}

function aspectPhrase(cell) {
  if (cell.aspect === rules.overall) return t("on_general");
  if (cell.aspect !== ALL) return t("on_aspect", aspectOf(cell.aspect));
  const aspects = shown.cells(cell.section, cell.level).aspectsOf(cell.who, cell.rival);
  const solid = aspects.filter((one) => isSpecific(one) && one.win + one.loss >= rules.min_count);
  const top = cell.finding && foremost(solid, cell);
  return top ? t("on_all_such_as", aspectOf(top.aspect)) : t("on_all");
}

function sentenceOf(cell) {
  // "Beats" needs more wins than losses, besides more than were expected.
  const kind = leadOf(cell) * (cell.win - cell.loss) > 0 ? cell.finding : `relative_${cell.finding}`;
  const phrases = [nameOf(cell.who), rivalPhrase(cell), aspectPhrase(cell)];
  return t(`says_${cell.finding ? kind : "discussed"}`, ...phrases, cell.win, cell.loss);
}

// A quote that agrees with the sentence. The best is sure, conceded by the loser's own owner,
// in the reader's language, and about a line long.
function bestQuote(cell) {
  const wanted = cell.finding ? cell.finding === "strength" : cell.win >= cell.loss;
  const merit = ({ entry, camp }) => {
    const isConceded = camp === (wanted ? RIVAL_OWNERS : OWNERS);
    const isReadable = isChinese(entry.quote) === (language() === "zh");
    return entry.score + 0.15 * isConceded + 0.3 * isReadable - Math.abs(entry.quote.length - QUOTE_LENGTH) / 1000;
  };
  const outcome = wanted ? "win" : "loss";
  const views = select(selectionOf(cell)).filter((seen) => seen.outcome === outcome && seen.entry.evidence);
  return views.reduce((best, seen) => (merit(seen) > merit(best) ? seen : best), views[0])?.entry;
}

function headline(cell) {
  const entry = bestQuote(cell);
  return h(
    `li.headline.${cell.finding || "discussed"}`,
    {},
    h(
      "div",
      {},
      h("h3", {}, opener("finding", selectionOf(cell), sentenceOf(cell))),
      h(
        "p",
        {},
        cell.finding
          ? t("won_brief", cell.win, cell.decided, Math.round(cell.expected))
          : t(`no_finding_${cell.decided < rules.min_count ? "few" : "usual"}`, Math.round(cell.expected)),
      ),
    ),
    campBars(cell),
    entry && h("figure", {}, h("blockquote", {}, excerpt(entry)), h("figcaption", {}, reviewOf(entry))),
  );
}

// A product's or a brand's own: every cell on its page that carries a sign.
function strengthsCard(level, name) {
  const found = rules.sections
    .filter((section) => section !== UNRESOLVED)
    .flatMap((section) => shown.cells(section, level).list.filter((cell) => cell.who === name && cell.finding));
  const gap = (cell) => Math.abs(cell.win - cell.expected);
  const against = (cell) =>
    opener(
      "finding",
      selectionOf(cell),
      h("span", {}, t("against", cell.rival === ALL ? t(`the_${cell.section}`) : nameOf(cell.rival))),
      h("small", {}, t("won_short", cell.win, cell.decided, Math.round(cell.expected))),
    );
  const line = ([aspect, cells]) => h("li", {}, h("b", {}, aspectOf(aspect)), h("div", {}, cells.map(against)));
  const column = (kind) => {
    const cells = groupBy(
      found.filter((cell) => cell.finding === kind).sort((a, b) => gap(b) - gap(a)),
      (cell) => cell.aspect,
    ).sort(([, [a]], [, [b]]) => isSpecific(b) - isSpecific(a) || gap(b) - gap(a));
    const [lines, more] = paged(kind, cells, line, 5, { whole: true });
    return h(
      "div",
      {},
      h(`h3.${kind}`, {}, `${SIGNS[kind]} ${t(`all_${kind}`)}`),
      h("ul.findings", {}, lines),
      more,
      !cells.length && empty("none_clear"),
    );
  };
  return card(
    { title: t("strengths"), help: t("strengths_help") },
    h("div.pair", {}, column("strength"), column("weakness")),
  );
}
