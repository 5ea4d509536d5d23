// The pages for what is not a plain comparison with a named rival.

function sectionPage(section) {
  const cells = shown.cells(section),
    totals = cells.totals();
  return [
    card(
      {
        title: t(section),
        help: `${t(`${section}_help`)} ${t("aspects_help")}`,
        rows: () => cells.list.map(figures),
        image: true,
      },
      grid(
        section,
        totals.map(({ who }) => [who, link("product", who)]),
        aspectsIn(totals.flatMap(({ who }) => cells.aspectsOf(who))),
        (who, aspect) => cells.get(who, ALL, aspect),
      ),
      totals.length > 0 && gridKey(false),
    ),
    totals.length > 0 && card({ title: t("sentences") }, evidenceList("sentences", t(section), { section })),
  ];
}

// Who is recommended in place of whom, first where the advice comes from the loser's own owners.
function adviceCard(level, name) {
  const advice = new Cells(
    shown.section(HEAD_TO_HEAD).filter((entry) => entry.form === "advice"),
    HEAD_TO_HEAD,
    level,
  );
  const wins = (cell, camp) => cell.record(camp)[0];
  const pairs = advice.list
    .filter(
      (cell) =>
        cell.rival !== ALL && cell.aspect === ALL && cell.win && (!name || [cell.who, cell.rival].includes(name)),
    )
    .sort((a, b) => wins(b, RIVAL_OWNERS) - wins(a, RIVAL_OWNERS) || b.win - a.win);
  if (name && !pairs.length) return null;
  const most = pairs.reduce((largest, cell) => Math.max(largest, cell.win), 0);
  const count = (cell, reviews, camp) =>
    reviews ? opener("count", { ...selectionOf(cell), form: "advice", outcome: "win", camp }, number(reviews)) : zero();
  const rows = () =>
    pairs.map((cell) => ({
      recommended: cell.who,
      instead_of: cell.rival,
      reviews: cell.win,
      by_rival_owners: wins(cell, RIVAL_OWNERS),
      by_owners: wins(cell, OWNERS),
    }));
  const headings = ["recommended", "instead_of", "", "advice_reviews", "by_rival_owners", "by_owners"].map((key) =>
    t(key),
  );
  return card(
    {
      title: t("advice"),
      help: t("advice_help"),
      rows,
      image: true,
      file: [name && nameOf(name), t("advice")].filter(Boolean).join(" · "),
    },
    table("advice", "advice", headings, pairs, (cell) => [
      link(level, cell.who),
      link(level, cell.rival),
      h(
        "span.amount",
        { style: `width:${percent(cell.win / most)}` },
        h("i.win", { style: `width:${percent(wins(cell, RIVAL_OWNERS) / cell.win)}` }),
      ),
      count(cell, cell.win),
      count(cell, wins(cell, RIVAL_OWNERS), "rival_owners"),
      count(cell, wins(cell, OWNERS), "owners"),
    ]),
  );
}

const advicePage = () => [
  adviceCard("product"),
  card({ title: t("sentences") }, evidenceList("sentences", t("advice"), { section: HEAD_TO_HEAD, form: "advice" })),
];

function mentionsPage() {
  const selection = { section: MENTION, silent: 1 },
    { naming, judging, silent } = coverage();
  const names = groupBy(entriesIn(selection), (entry) => entry.rival);
  const [chips, more] = paged(
    "named",
    names,
    ([name, found]) =>
      h("span", {}, opener("tag", { ...selection, name }, `${nameOf(name)} · ${number(reviewsIn(found))}`)),
    20,
  );
  return card(
    { title: t("mentions"), help: t("mentions_help", naming, judging, silent) },
    h("p", {}, chips),
    more,
    evidenceList("sentences", t("mentions"), selection),
  );
}

function unresolvedPage() {
  const section = UNRESOLVED,
    reasons = groupBy(shown.section(section), (entry) => entry.doubt);
  return [
    reasons.length > 0 &&
      h(
        "div.stats",
        {},
        reasons.map(([doubt]) => tile(t(doubt), { section, doubt })),
      ),
    card({ title: t(section), help: t("unresolved_help") }, evidenceList("sentences", t(section), { section }, 20)),
  ];
}
