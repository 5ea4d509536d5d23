// The bar of filters. Its controls write to the address, and are set from it.

const filterBar = document.querySelector("#filters");
const TYPING_PAUSE = 100;
let pending = {},
  pause,
  lastEdited = "";

// A run of typing or dragging in one control is one step for Back.
function edit(key, value, { isRun = false, wait = 0 } = {}) {
  pending[key] = value;
  clearTimeout(pause);
  pause = setTimeout(() => {
    const changes = pending;
    pending = {};
    go(changes, isRun && lastEdited === `${key} ${location.hash}`);
    lastEdited = `${key} ${location.hash}`;
  }, wait);
}

function typedControl(key, attributes) {
  const wait = ["search", "number"].includes(attributes.type) ? TYPING_PAUSE : 0;
  const input = h("input", { ...attributes, oninput: () => edit(key, input.value, { isRun: true, wait }) });
  input.show = () => {
    const value = pending[key] ?? view.keys[key] ?? attributes.value ?? "";
    if (input.value !== value) input.value = value;
  };
  return input;
}

function tickBox(key, value, label, attributes = {}) {
  const now = () => (pending[key] ?? view.keys[key] ?? "").split("\n").filter(Boolean);
  const onchange = () =>
    edit(key, (box.checked ? [...now(), value] : now().filter((other) => other !== value)).join("\n"));
  const box = h("input", { type: "checkbox", onchange });
  box.show = () => (box.checked = now().includes(value));
  return h("label", attributes, box, label);
}

function columnFilter({ name, kind }, i) {
  const group = (...controls) =>
    h("div.filter", { role: "group", "aria-label": name }, h("span.name", { title: name }, name), controls);
  if (kind !== "list") {
    const end = (which) =>
      typedControl(`${which}.${name}`, {
        type: kind,
        step: "any",
        placeholder: t(which),
        "aria-label": `${name} ${t(which)}`,
      });
    return group(end("from"), "–", end("to"));
  }
  const values = [...new Set(groups.map((each) => each.values[i]))]
    .filter(Boolean)
    .sort(new Intl.Collator("en", { numeric: true }).compare);
  if (values.length <= rules.most_choices && values.join("").length <= 80)
    return group(values.map((value) => tickBox(`is.${name}`, value, value)));
  const select = h(
    "select",
    { "aria-label": name, onchange: () => edit(`is.${name}`, select.value) },
    h("option", { value: "" }, t("any")),
    values.map((value) => h("option", { value }, value)),
  );
  select.show = () => (select.value = view.keys[`is.${name}`] ?? "");
  return group(select);
}

function drawFilters() {
  const least = h("output", { "aria-hidden": "true" });
  least.show = () => (least.value = (Number(view.keys.score) || 0).toFixed(2));
  filterBar.replaceChildren(
    typedControl("q", { type: "search", placeholder: t("search"), "aria-label": t("search") }),
    ...data.filters.map(columnFilter),
    h(
      "label",
      {},
      t("min_score"),
      typedControl("score", { type: "range", min: 0, max: 1, step: 0.05, value: "0" }),
      least,
    ),
    tickBox("inferred", "hide", t("hide_inferred"), { title: t("inferred_help") }),
  );
}

function setFilters() {
  for (const control of filterBar.elements) control.show();
}

// The filters in words, for the page, the paper and pictures.
function activeFilters() {
  const { q, score: least, inferred } = view.keys;
  const columns = data.filters.map(({ name }) => {
    const [from = "", to = ""] = [view.keys[`from.${name}`], view.keys[`to.${name}`]];
    return from || to ? `${name} ${from} – ${to}` : ticked(name).length > 0 && `${name} ${ticked(name).join(", ")}`;
  });
  return [
    q && t("searched", q),
    ...columns,
    Number(least) > 0 && `${t("min_score")} ${least}`,
    inferred && t("hide_inferred"),
  ].filter(Boolean);
}

filterBar.onsubmit = (event) => event.preventDefault();
