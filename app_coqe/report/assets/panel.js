// The panel with the sentences behind a number. It shows the selection that the address has under "open.".

const dialog = document.querySelector("dialog");
const panelKeys = (selection) =>
  Object.fromEntries(
    SELECTION_KEYS.filter((key) => selection[key] && selection[key] !== ALL).map((key) => [
      `open.${key}`,
      String(selection[key]),
    ]),
  );
const closePanel = () => go(without(PANEL_KEY));
let openedFrom = "";

function opener(classes, selection, ...children) {
  const keys = panelKeys(selection);
  return button(classes, JSON.stringify(keys), () => go(keys), ...children);
}

function titleOf({ section, who, rival = ALL, aspect = ALL, outcome, camp, form, period, doubt, name, silent }) {
  const against = rival !== ALL ? nameOf(rival) : t(`the_${section}`);
  const subject = name
    ? nameOf(name)
    : !who
      ? t(silent ? "mentions" : section)
      : [UNRESOLVED, MENTION].includes(section)
        ? `${nameOf(who)} · ${t(section)}`
        : t("versus", nameOf(who), against);
  const details = [
    aspect !== ALL && aspectOf(aspect),
    form && t(`form_${form}`),
    outcome && t(outcome),
    camp && t(camp),
    doubt && t(doubt),
  ];
  return [subject, ...details, period && periodLabel(Number(period))].filter(Boolean).join(" · ");
}

function openSelection() {
  const pairs = SELECTION_KEYS.map((key) => [key, view.keys[`open.${key}`]]).filter(([, value]) => value);
  const named = pairs.map(([key, value]) => [
    key,
    ["who", "rival", "name"].includes(key) ? finalName(value) || value : value,
  ]);
  return pairs.length ? Object.fromEntries(named) : null;
}

function drawPanel() {
  const selection = openSelection();
  if (!selection) {
    if (dialog.open) {
      dialog.close();
      byKey(openedFrom)?.focus({ preventScroll: true });
    }
    return dialog.replaceChildren();
  }
  const title = titleOf(selection),
    key = JSON.stringify(panelKeys(selection));
  const scrolled = dialog.open && key === openedFrom ? dialog.querySelector(".body").scrollTop : 0;
  const body = h("div.body", {}, summaryOf(selection), evidenceList("panel", title, selection, 20));
  const heading = h(
    "div.heading",
    {},
    h("h2", { id: "panel-title" }, title),
    button("quiet", "close", closePanel, t("close")),
  );
  dialog.replaceChildren(heading, body, h("footer", {}, workStatus()));
  if (!dialog.open) dialog.showModal();
  body.scrollTop = scrolled;
  openedFrom = key;
}

function summaryOf(selection) {
  const { section, level, who, rival, aspect, outcome, camp, form, period, name } = selection;
  const views = select(selection),
    cell = tally(views);
  const hasVerdicts = who && ![UNRESOLVED, MENTION].includes(section);
  const judged =
    hasVerdicts && !(outcome || camp || form || period) && shown.cells(section, level).get(who, rival, aspect);
  return [
    h(
      "p.counts",
      {},
      t("behind", cell.reviews, views.length),
      hasVerdicts &&
        rules.verdicts.map((verdict, kind) => cell.count(kind) > 0 && badge(verdict, ` ${number(cell.count(kind))}`)),
    ),
    judged?.decided > 0 &&
      h(
        "div.proof",
        {},
        h("p", {}, explanation(judged), " ", t("range", ...interval(judged.win, judged.decided).map(percent))),
        campBars(judged),
      ),
    products.has(name) && nameEditor(name),
  ];
}

// A cell's count, what was to be expected, and what follows.
function explanation(cell) {
  const conclusion = cell.finding ? `is_${cell.finding}` : cell.decided < rules.min_count ? "too_few" : "not_clear";
  return `${t("won", nameOf(cell.who), cell.win, cell.decided, Math.round(cell.expected))} ${t(conclusion)}`;
}

dialog.onclick = (event) => event.target === dialog && closePanel();
// Escape closes the dialog by itself, and the address must follow.
dialog.oncancel = (event) => {
  event.preventDefault();
  closePanel();
};
dialog.onclose = () => !dialog.open && openSelection() && closePanel();
