// Lists of sentences, each with its marks, its source and the means to correct it.

function evidenceList(id, title, selection, size = 10) {
  const views = select(selection, shown.listed);
  const quoted = surestFirst(
    views.filter(({ entry }) => entry.evidence),
    pagedCount(id, size),
  );
  if (!views.length) return empty();
  const [items, more] = paged(id, quoted, quote, size);
  const legend = rules.roles.filter(
    (role) => selection.section !== MENTION && items.some((item) => item.querySelector(`mark.${role}`)),
  );
  const exported = () => saveTable(title, quoted.filter(({ entry }) => !entry.rejected).map(evidenceRow));
  return [
    quoted.length < views.length && h("p.note", {}, t("sampled", quoted.length, views.length)),
    h(
      "div.legend",
      {},
      legend.map((role) => h(`mark.${role}`, {}, t(role))),
      button("quiet", `export ${id}`, exported, t("export")),
    ),
    h("ol.evidence", {}, items),
    more,
  ];
}

// Only the first `count` are put in order, which spares sorting a hundred thousand to show ten.
function surestFirst(views, count) {
  const least = new Float64Array(views.map(({ entry }) => entry.score)).sort().at(-count) ?? 0;
  const surest = views.filter(({ entry }) => entry.score >= least).sort((a, b) => b.entry.score - a.entry.score);
  return surest.concat(views.filter(({ entry }) => entry.score < least));
}

// The quote from `start` to `end`, with its elements and the search's hits marked.
function marked(entry, start = 0, end = entry.quote.length) {
  const text = entry.quote,
    marks = entry.evidence[2],
    hits = hitsIn(text),
    nodes = [];
  const withHits = (from, to) => {
    const runs = [];
    for (let i = from, first = from; i < to; i++) {
      if (i + 1 < to && hits[i + 1] === hits[i]) continue;
      runs.push(hits[i] ? h("mark.hit", {}, text.slice(first, i + 1)) : text.slice(first, i + 1));
      first = i + 1;
    }
    return runs;
  };
  let done = start;
  for (let i = 0; i < marks.length; i += 3) {
    const role = rules.roles[marks[i + 2]];
    nodes.push(withHits(done, marks[i]), h(`mark.${role}`, { title: t(role) }, withHits(marks[i], marks[i + 1])));
    done = marks[i + 1];
  }
  return [start > 0 && "…", nodes, withHits(done, end), end < text.length && "…"];
}

const isChinese = (text) => /[\u3400-\u9fff]/.test(text);

// The marked words with a little on either side, cut between words.
function excerpt(entry) {
  const text = entry.quote,
    marks = entry.evidence[2],
    room = isChinese(text) ? 24 : 70;
  const first = marks[0] ?? 0,
    last = marks.at(-2) ?? 0;
  const breaks = [...text.matchAll(/[\s，。；！？、]/g)].map((found) => found.index);
  const start = first <= room ? 0 : (breaks.find((i) => i >= first - room && i < first) ?? first - 1) + 1;
  const end =
    text.length - last <= room ? text.length : (breaks.findLast((i) => i <= last + room && i >= last) ?? last);
  return marked(entry, start, end);
}

function claim({ entry, who, rival, outcome }) {
  if (entry.section === MENTION) return [h("span.badge", {}, t("no_verdict")), h("b", {}, nameOf(rival))];
  const aspect = h("span", {}, aspectOf(entry.aspect));
  if (entry.section === UNRESOLVED) return [h("span.badge", {}, t(entry.doubt)), aspect];
  return [
    badge(outcome),
    h("b", {}, t("versus", nameOf(who), rival ? nameOf(rival) : t(`the_${entry.section}`))),
    aspect,
    entry.form !== "comparative" && h("span.tag", {}, t(`form_${entry.form}`)),
    !!entry.inferred && h("span.tag", { title: t("inferred_help") }, t("inferred")),
  ];
}

const reviewOf = (entry) => entry.group.product !== rules.unnamed && t("review_of", nameOf(entry.group.product));

function quote(seen) {
  const { entry } = seen,
    [, , , source, row] = entry.evidence,
    isMention = entry.section === MENTION;
  const facts = [
    reviewOf(entry),
    row != null && t("row", pool[source], String(row)),
    ...data.filters.map(({ name }, i) => entry.group.values[i] !== "" && `${name} ${entry.group.values[i]}`),
    !isMention && `${t("score")} ${entry.score.toFixed(2)}`,
  ];
  return h(
    `li.${entry.rejected ? "rejected" : ""}`,
    {},
    h("p.claim", {}, claim(seen)),
    h("blockquote", {}, marked(entry)),
    h("div.source", {}, h("span", {}, facts.filter(Boolean).join(" · ")), !isMention && correctionButtons(entry)),
  );
}

function correctionButtons(entry) {
  const applied = actionOn(entry);
  const canFlip =
    applied === "flip" || (entry.section !== UNRESOLVED && rules.flipped[entry.outcome] !== entry.outcome);
  return h(
    "span.actions",
    {},
    ["reject", canFlip && "flip"].filter(Boolean).map((action) => {
      const element = button(
        "quiet",
        `${action} ${entry.id}`,
        () => toggleAction(entry, action),
        t(applied === action ? `undo_${action}` : action),
      );
      return Object.assign(element, { ariaPressed: applied === action });
    }),
  );
}

function evidenceRow({ entry, who, rival, outcome }) {
  const [id, sentence, , source, row] = entry.evidence;
  return {
    id,
    section: entry.section,
    product: who,
    rival,
    aspect: entry.aspect,
    outcome: [UNRESOLVED, MENTION].includes(entry.section) ? "" : outcome,
    inferred: !!entry.inferred,
    sentence,
    score: entry.score,
    form: entry.form,
    reviewed_product: entry.group.product,
    source: pool[source],
    row,
    ...Object.fromEntries(data.filters.map(({ name }, i) => [`meta.${name}`, entry.group.values[i]])),
  };
}
