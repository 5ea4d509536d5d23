// The sentences behind a number, and the reader's corrections to them.

const dialog = document.querySelector("dialog");
const corrections = new Map(data.corrections);
dialog.onclick = (event) => event.target === dialog && dialog.close();

function openEvidence(title, views) {
  const resolved = views.every((view) => view.entry.section !== "unresolved" && view.who);
  const cell = tally(views);
  const counts = VERDICTS.filter((kind) => cell[kind]).map((kind) => h(`span.badge.${kind}`, {}, `${SIGNS[kind]} ${t(kind)} ${number(cell[kind])}`));
  const proof = resolved && !views.partial && cell.decided > 0 &&
    h("p.proof", {}, range(cell), `${t("won", cell.win, cell.decided)} ${t("range", percent(cell.low), percent(cell.high))} ${t(cell.finding ? `is_${cell.finding}` : "too_few")}`);
  dialog.replaceChildren(h("div", {},
    h("div.heading", {}, h("h2", { id: "evidence-title" }, title), button("quiet", () => dialog.close(), t("close"))),
    h("p.counts", {}, t("behind", views.length, cell.reviews), resolved && counts), proof, evidenceList(title, views)));
  dialog.showModal();
  dialog.scrollTop = 0;
}

function evidenceList(title, views) {
  const shown = views.filter((view) => view.entry.evidence).sort((a, b) => b.entry.score - a.entry.score);
  const list = h("ol.evidence");
  const legend = rules.roles.filter((role, i) => i < 4 || shown.some((v) => v.entry.evidence[3].some((p) => p[1] === i)));
  return [
    shown.length < views.length && h("p.note", {}, t("sampled", shown.length, views.length)),
    h("div.legend", {}, legend.map((role) => h(`mark.${role}`, {}, t(role))), button("quiet", () => download(title, shown.map(evidenceRow)), t("export"))),
    list, paged(list, shown, quote, 20),
    h("div.pending", {}, t("pending"), button("quiet", saveCorrections, t("save_corrections"))),
  ];
}

function quote({ entry, who = entry.product, rival = entry.rival, outcome = entry.outcome }) {
  const [id, source, row, pieces] = entry.evidence;
  const marked = pieces.map((p) => (Array.isArray(p) ? h(`mark.${rules.roles[p[1]]}`, { title: t(rules.roles[p[1]]) }, p[0]) : p));
  const unresolved = entry.section === "unresolved";
  const facts = [
    entry.group.product !== rules.unnamed && t("review_of", entry.group.product),
    row != null && t("row", pool[source], String(row)),
    ...data.filters.map(({ name }, i) => entry.group.values[i] !== "" && `${name} ${entry.group.values[i]}`),
    `${t("score")} ${entry.score.toFixed(2)}`,
  ];
  const actions = !unresolved && rules.flipped[outcome] !== outcome ? ["reject", "flip"] : ["reject"];
  return h("li", {},
    h("p.claim", {}, unresolved ? h("span.badge", {}, t(entry.doubt))
      : [badge(outcome), h("b", {}, t("versus", nameOf(who), rival ? nameOf(rival) : t(`the_${entry.section}`)))],
      h("span", {}, aspectOf(entry.aspect)), !unresolved && !!entry.inferred && h("span.tag", { title: t("inferred_help") }, t("inferred"))),
    h("blockquote", {}, marked),
    h("div.source", {}, h("span", {}, facts.filter(Boolean).join(" · ")), h("span.actions", {}, actions.map((action) => correctionButton(id, action)))));
}

function correctionButton(id, action) {
  const element = button("quiet", () => {
    if (corrections.get(id) === action) corrections.delete(id);
    else corrections.set(id, action);
    for (const other of element.parentNode.children) other.ariaPressed = corrections.get(id) === other.value;
    document.body.classList.add("corrected");
  }, t(action));
  return Object.assign(element, { value: action, ariaPressed: corrections.get(id) === action });
}

const saveCorrections = () => download("corrections", corrections.size ? [...corrections].map(([id, action]) => ({ id, action })) : [{ id: "", action: "" }]);

function evidenceRow({ entry, who = entry.product, rival = entry.rival, outcome = entry.outcome }) {
  const [id, source, row] = entry.evidence;
  return {
    id, section: entry.section, product: who, rival, aspect: entry.aspect, outcome: entry.section === "unresolved" ? "" : outcome,
    inferred: !!entry.inferred, sentence: sentence(entry), score: entry.score, reviewed_product: entry.group.product, source: pool[source], row,
    ...Object.fromEntries(data.filters.map(({ name }, i) => [`meta.${name}`, entry.group.values[i]])),
  };
}
