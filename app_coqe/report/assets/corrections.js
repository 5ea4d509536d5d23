// The reader's corrections: kept in the browser, and applied at once by the rules of corrections.py.

const keyOf = ({ id, name }) => (id ? `id ${id}` : `name ${name}`);
const built = new Map(data.corrections.map((row) => [keyOf(row), row]));
const sameRow = (a, b) => (a?.action ?? "") === (b?.action ?? "") && (a?.product ?? "") === (b?.product ?? "");
const STORE = `coqe ${data.fingerprint}`,
  LAST_HERE = `coqe at ${location.pathname}`,
  BUILT = JSON.stringify(data.corrections);

// `changes` lie over what was built in, and null undoes a row. `saved` is the changes as last downloaded.
let work,
  isKept = true;
let corrections, products, reviewed, named;

function loadWork() {
  work = { changes: {}, saved: {} };
  try {
    // A report that was rebuilt in place from more reviews takes over what is still unsaved.
    const own = localStorage.getItem(STORE);
    const stored = JSON.parse(own ?? localStorage.getItem(localStorage.getItem(LAST_HERE)));
    if (own && stored.built === BUILT) work = stored;
    else if (stored) work.changes = stillUnsaved(stored);
  } catch {
    isKept = false;
  }
}

// After a rebuild, the corrections file speaks for whatever was saved to it.
function stillUnsaved({ changes, saved }) {
  const known = new Set([...entries.map(keyOf), ...[...productsAsRead.keys()].map((name) => keyOf({ name }))]);
  for (const row of [...built.values(), ...Object.values(changes)]) known.add(keyOf({ name: row?.product }));
  return Object.fromEntries(
    Object.entries(changes).filter(([key, row]) => known.has(key) && !(key in saved && sameRow(row, saved[key]))),
  );
}

function storeWork() {
  try {
    localStorage.setItem(STORE, JSON.stringify({ ...work, built: BUILT }));
    localStorage.setItem(LAST_HERE, STORE);
  } catch {
    isKept = false;
  }
}

const isUnsaved = (key) =>
  key in work.changes && !sameRow(work.changes[key], key in work.saved ? work.saved[key] : built.get(key));
const isBuiltIn = (key) => sameRow(corrections.get(key), built.get(key));
const unsavedCount = () => Object.keys(work.changes).filter(isUnsaved).length;
const actionOn = (entry) => corrections.get(`id ${entry.id}`)?.action;

function change(changes) {
  Object.assign(work.changes, changes);
  storeWork();
  applyCorrections();
  update({ recount: true });
}

function toggleAction(entry, action) {
  change({ [keyOf(entry)]: actionOn(entry) === action ? null : { id: entry.id, action, name: "", product: "" } });
}

const nameRow = (name, product) => ({
  [keyOf({ name })]: { id: "", action: product ? "rename" : "dismiss", name, product },
});
const dismiss = (name) => change(nameRow(name, ""));

// To give a name that exists is to merge with it.
function rename(name, typed) {
  const known = [...products, ...productsAsRead];
  const spelled = ([other, { short }]) => fold(other) === fold(typed) || fold(short) === fold(typed);
  const [match] = known.find(([other]) => other === typed) ?? known.find(spelled) ?? [];
  if (!typed || typed === nameOf(name)) return;
  if (!match || match === name) return change(nameRow(name, typed));
  if (![name, ""].includes(finalName(match))) return change(nameRow(name, finalName(match)));
  // The match had been dismissed, or renamed to this very name. It comes back.
  change({ [keyOf({ name: match })]: null, ...nameRow(name, match) });
}

function saveCorrections() {
  saveTable("corrections", [...corrections.values()], ["id", "action", "name", "product"]);
  work.saved = { ...work.changes };
  storeWork();
  update({ recount: true });
}

function finalName(name) {
  const seen = new Set();
  for (let row; (row = corrections.get(`name ${name}`)) && !seen.has(name); name = row.product) seen.add(name);
  return name;
}

function applyCorrections() {
  corrections = new Map([...new Map([...built, ...Object.entries(work.changes)])].filter(([, row]) => row));
  const finals = new Map([...productsAsRead.keys(), ""].map((name) => [name, finalName(name)]));
  products = renamedProducts(finals);
  for (const group of groups) group.product = finals.get(group.readAs);
  reviewed = new Set(groups.map((group) => group.product));
  named = new Set(reviewed);
  for (const entry of entries) {
    correct(entry, finals);
    named.add(entry.product).add(entry.rival);
  }
}

// A name that is merged takes the brand of the other. A new one keeps the brand it had.
function renamedProducts(finals) {
  const brandNow = (old) => {
    const merged = productsAsRead.get(finals.get(old));
    return merged && merged.brand !== finals.get(old) ? old : finals.get(old);
  };
  const isRenamed = (name) => finals.get(name) !== name;
  const renamed = new Map();
  for (const [name, { short, brand }] of [...productsAsRead].sort(([a], [b]) => isRenamed(a) - isRenamed(b))) {
    const final = finals.get(name);
    if (final && !renamed.has(final))
      renamed.set(final, { short: isRenamed(name) ? final : short, brand: brandNow(brand) });
  }
  return renamed;
}

function correct(entry, finals) {
  const read = asRead(entry),
    action = corrections.size > 0 && actionOn(entry);
  const product = finals.get(read.product),
    rival = finals.get(read.rival);
  const doubt = !product || (read.rival && !rival) ? "dismissed" : product === rival ? "one_product" : "";
  entry.section = doubt && read.section !== MENTION ? UNRESOLVED : read.section;
  entry.doubt = doubt || read.doubt;
  entry.product = doubt ? entry.group.product : product;
  entry.rival = doubt ? "" : rival;
  entry.outcome = action === "flip" ? rules.flipped[read.outcome] : read.outcome;
  entry.rejected = action === "reject" || (read.section === MENTION && doubt !== "");
}
