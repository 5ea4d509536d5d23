// The page of one product or brand.

const namesAt = (level) => [...products.keys()].filter((name) => (level === "brand" ? isBrand(name) : named.has(name)));
const isBrand = (name) => products.get(name).brand === name;
const isModelless = (level, name) => level === "product" && isBrand(name) && !reviewed.has(name) && hasModels(name);
const hasModels = (brand) => [...reviewed].some((name) => products.get(name).brand === brand);

function profilePage(level, asked) {
  const name = finalName(asked),
    known = namesAt(level);
  if (!known.includes(name)) return unknownName(level, asked, known);
  const cells = shown.cells(HEAD_TO_HEAD, level),
    total = cells.get(name),
    mine = { level, who: name };
  const models = level === "brand" && totalsOf("product").filter((cell) => products.get(cell.who).brand === name);
  const sentences = card(
    { title: t(shown.patterns.length ? "matches" : "sentences") },
    evidenceList("sentences", nameOf(name), mine, 6),
  );
  return [
    profileHeading(level, name, total),
    shown.patterns.length > 0 && sentences,
    strengthsCard(level, name),
    rivalsCard(cells, level, name),
    total && timelineCard([total], nameOf(name)),
    otherSectionsCard(level, name),
    adviceCard(level, name),
    models && totalsCard("models", "product", models),
    !shown.patterns.length && sentences,
  ];
}

function profileHeading(level, name, total) {
  const { brand } = products.get(name);
  const facts = [
    nameOf(name) !== name && name !== rules.unnamed && name,
    isModelless(level, name) && t("modelless"),
    t("profile", shown.ownReviews(level).get(name) ?? 0, total?.reviews ?? 0),
  ];
  return h(
    "div.profile.heading",
    {},
    h(
      "div",
      {},
      h("h2", {}, nameOf(name)),
      h(
        "p",
        {},
        facts.filter(Boolean).join(" · "),
        level === "product" && brand && [` · ${t("brand")} `, link("brand", brand)],
      ),
    ),
    h(
      "div.tools",
      {},
      total && h("a.quiet", { href: hrefTo("compare", "", { level, a: name }) }, t("compare_with")),
      level === "product" && name !== rules.unnamed && opener("quiet", { name }, t("rename")),
      button("quiet", "print", () => print(), t("print")),
    ),
  );
}

function rivalsCard(cells, level, name) {
  const rivals = cells.rivalsOf(name).map(({ rival }) => [rival, link(level, rival)]);
  const rows = () =>
    cells.list
      .filter((cell) => cell.who === name)
      .sort((a, b) => byText(a.rival, b.rival))
      .map(figures);
  const help = `${t("aspects_help")} ${level === "brand" ? t("brands_help") : ""}`;
  return card(
    { title: t(HEAD_TO_HEAD), help, rows, image: true, file: `${nameOf(name)} · ${t(HEAD_TO_HEAD)}` },
    grid(
      "rivals",
      rivals.length ? [[ALL, t("all_rivals")], ...rivals] : [],
      aspectsIn(cells.aspectsOf(name)),
      (rival, aspect) => cells.get(name, rival, aspect),
      { whole: true },
    ),
    rivals.length > 0 && gridKey(),
  );
}

function otherSectionsCard(level, name) {
  const cellsOf = (section) => shown.cells(section, level);
  const sections = rules.sections.slice(1, -1).filter((section) => cellsOf(section).get(name));
  const rows = () =>
    sections.flatMap((section) =>
      cellsOf(section)
        .list.filter((cell) => cell.who === name)
        .map((cell) => ({ section, ...figures(cell) })),
    );
  return (
    sections.length > 0 &&
    card(
      { title: t("other_sections"), rows, image: true, file: `${nameOf(name)} · ${t("other_sections")}` },
      grid(
        "others",
        sections.map((section) => [section, t(section)]),
        aspectsIn(sections.flatMap((section) => cellsOf(section).aspectsOf(name))),
        (section, aspect) => cellsOf(section).get(name, ALL, aspect),
        { whole: true },
      ),
    )
  );
}

function unknownName(level, name, known) {
  const pairs = [...fold(name)].map((_, i, letters) => letters.slice(i, i + 2).join(""));
  const closest = known
    .map((other) => [pairs.filter((pair) => fold(other).includes(pair)).length, other])
    .sort((a, b) => b[0] - a[0]);
  return card(
    { title: t("unknown", name), help: t("closest") },
    h(
      "ul",
      {},
      closest.slice(0, 8).map(([, other]) => h("li", {}, link(level, other))),
    ),
  );
}
