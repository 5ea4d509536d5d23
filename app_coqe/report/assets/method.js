// Where every row and comparison went, and how they were counted.

// The summary of tables.py, as the reader's corrections leave it.
function summaryNow() {
  const counts = { ...data.summary, comparisons_rejected: 0 };
  for (const section of rules.sections) counts[`comparisons_${section}`] = 0;
  for (const { section, rejected } of entries)
    if (section !== MENTION) counts[`comparisons_${rejected ? "rejected" : section}`]++;
  const silent = reviewsIn(
    entries.filter((entry) => entry.section === MENTION && !entry.rejected && !shown.judging.has(entry.voice)),
  );
  return {
    ...counts,
    naming_reviews: shown.judging.size + silent,
    naming_reviews_with_verdict: shown.judging.size,
    naming_reviews_without_verdict: silent,
  };
}

function methodPage() {
  const summary = Object.entries(summaryNow());
  const sums = (total) => {
    const [[, all], ...parts] = summary.filter(([key]) => key.startsWith(total));
    return tableOf(
      "sums",
      [t(total), number(all)],
      parts.map(([key, count]) => tableRow([t(key.replace("comparisons_", "")), number(count)])),
    );
  };
  const rows = () => summary.map(([measure, count]) => ({ measure, count }));
  const points = ["method_model", "method_count", "method_expected", "method_finding", "method_range", "inferred_help"];
  return [
    card(
      { title: t("reconcile"), help: t("reconcile_help"), rows },
      h("div.three", {}, ["rows", "comparisons", "naming_reviews"].map(sums)),
    ),
    card(
      { title: t("method") },
      h(
        "ul.method",
        {},
        data.product_columns.length > 0 && h("li", {}, t("product_column", data.product_columns.join(", "))),
        points.map((key) => h("li", {}, t(key, rules.min_count, 100 * rules.least_gap, percent(rules.false_share)))),
      ),
    ),
  ];
}
