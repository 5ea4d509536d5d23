// The pages where names are merged, renamed or dismissed, and where corrections are seen and undone.

const knownNames = h("datalist", { id: "known-names" });
document.body.append(knownNames);

function nameEditor(name) {
  const suggest = () =>
    knownNames.replaceChildren(
      h(
        "div",
        {},
        [...products.keys()]
          .filter((other) => ![name, rules.unnamed].includes(other))
          .map((other) => h("option", { value: nameOf(other) })),
      ),
    );
  const input = h("input", {
    list: knownNames.id,
    required: "",
    "data-key": `rename ${name}`,
    placeholder: t("new_name"),
    "aria-label": t("new_name_for", nameOf(name)),
    onfocus: suggest,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    rename(name, input.value.trim());
  };
  return h(
    "form.editor",
    { onsubmit },
    input,
    h("button.quiet", {}, t("rename")),
    !reviewed.has(name) && button("quiet", `dismiss ${name}`, () => dismiss(name), t("dismiss")),
  );
}

function namesPage() {
  const spellings = new Map(groupBy(data.names, (row) => finalName(row.product)));
  const said = new Map([...reviewed].filter(() => !shown.patterns.length).map((name) => [name, []]));
  for (const entry of shown.counted) {
    const names = [entry.rival, ![UNRESOLVED, MENTION].includes(entry.section) && entry.product].filter(Boolean);
    for (const name of names) (said.get(name) ?? said.set(name, []).get(name)).push(entry);
  }
  said.delete(rules.unnamed);
  const [items, more] = paged(
    "names",
    [...said].sort((a, b) => b[1].length - a[1].length),
    ([name, found]) => nameItem(name, found, spellings.get(name) ?? []),
    20,
  );
  const rows = () => data.names.map((row) => ({ ...row, product: finalName(row.product) }));
  return [
    renamesCard(),
    card({ title: t("names"), help: t("names_help"), rows }, items.length ? h("ul.names", {}, items) : empty(), more),
    aliasesCard(),
  ];
}

function nameItem(name, found, spellings) {
  const quoted = found.filter((entry) => entry.evidence);
  const example =
    quoted.find((entry) => entry.section === HEAD_TO_HEAD && (entry.rival === name || !entry.inferred)) ?? quoted[0];
  const [tags, more] = paged(
    `spellings ${name}`,
    spellings,
    (row) => h("span.tag", {}, `${row.name} ×${number(row.mentions)}`),
    6,
  );
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("h3", {}, link("product", name)),
      opener("inline", { name }, t("behind", reviewsIn(found), found.length)),
    ),
    h("div", {}, example && h("blockquote", {}, excerpt(example)), h("p", {}, tags, more)),
    nameEditor(name),
  );
}

function aliasesCard() {
  const rows = data.aliases.filter((row) =>
    shown.patterns.every((pattern) => pattern.test(`${row.name}\n${row.product}`)),
  );
  return card(
    { title: t("aliases"), help: t("aliases_help"), rows: () => data.aliases },
    data.alias_problems.length > 0 &&
      h(
        "ul.note",
        {},
        data.alias_problems.map((problem) => h("li", {}, t(...problem))),
      ),
    table(
      "aliases",
      "plain",
      ["typed", "alias_in_force", "times", "suggestion"].map((key) => t(key)),
      rows,
      (row) => [row.name, row.product, number(row.mentions), row.suggestion],
    ),
  );
}

const standing = (key) =>
  h("span.tag", {}, t(isUnsaved(key) ? "unsaved_tag" : isBuiltIn(key) ? "built_tag" : "saved_tag"));
const undoButton = (key) => button("quiet", `undo ${key}`, () => change({ [key]: null }), t("undo"));

function renamesCard() {
  const rows = [...corrections].filter(([, row]) => row.name);
  const short = (name) => productsAsRead.get(name)?.short ?? name;
  return (
    rows.length > 0 &&
    card(
      { title: t("renames") },
      h(
        "ul.changes",
        {},
        rows.map(([key, { name, product }]) =>
          h(
            "li",
            {},
            h("span", {}, t(product ? "renamed" : "was_dismissed", short(name), short(product))),
            standing(key),
            undoButton(key),
          ),
        ),
      ),
    )
  );
}

function correctionsPage() {
  const corrected = corrections.size ? entries.filter((entry) => entry.id && actionOn(entry)) : [];
  const item = (entry) => {
    const element = quote(plainView(entry));
    element.firstChild.append(standing(keyOf(entry)));
    return element;
  };
  const [items, more] = paged("corrected", corrected, item, 30, { whole: true });
  const quoted = new Set(corrected.map(keyOf)),
    strays = [...corrections].filter(([key, row]) => row.id && !quoted.has(key));
  const tools = button("quiet", "save all", saveCorrections, t("save_corrections"));
  return [
    card(
      { title: t("corrections"), help: t("corrections_help"), tools },
      corrections.size ? h("ol.evidence", {}, items) : empty("no_corrections"),
      more,
    ),
    renamesCard(),
    strays.length > 0 &&
      card(
        { title: t("strays"), help: t("strays_help") },
        h(
          "ul.changes",
          {},
          strays.map(([key, row]) => h("li", {}, h("span", {}, `${row.id} · ${t(row.action)}`), undoButton(key))),
        ),
      ),
  ];
}

// How much work is not in a file yet, or else not in the report that others would open.
function workStatus() {
  const unsaved = unsavedCount(),
    unbuilt = Object.keys(work.changes).filter((key) => !isBuiltIn(key)).length;
  if (!unsaved) return unbuilt > 0 && h("p.work", { role: "status" }, t("unbuilt", unbuilt));
  return h(
    "p.work",
    { role: "status" },
    t(isKept ? "unsaved" : "unkept", unsaved),
    button("quiet", "save", saveCorrections, t("save_corrections")),
  );
}
