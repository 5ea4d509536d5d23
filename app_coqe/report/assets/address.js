// The whole view lives in the address, as #page/name?key=value, so that Back, reload and links keep it.

const FILTER_KEY = /^(q|score|inferred|(is|from|to)\..*)$/s;
const PANEL_KEY = /^(open\..*|more\.panel)$/;
const EVERY_PAGE = ["lang", "seen"];
let view = readAddress();

function readAddress() {
  const [, page, name, query] = location.hash.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/);
  // Unlike decodeURIComponent, this forgives a stray "%" in an address that was typed or cut short.
  const decoded = new URLSearchParams(`name=${name.replaceAll("&", "%26").replaceAll("+", "%2B")}`).get("name");
  return { page: page || "overview", name: decoded, keys: Object.fromEntries(new URLSearchParams(query)) };
}

function addressOf(page, name, keys) {
  const query = new URLSearchParams(Object.entries(keys).filter(([, value]) => value)).toString();
  return `#${page}${name ? `/${encodeURIComponent(name.toWellFormed())}` : ""}${query && `?${query}`}`;
}

const keysWhere = (test) => Object.fromEntries(Object.entries(view.keys).filter(([key]) => test(key)));
const without = (pattern) =>
  Object.fromEntries(Object.keys(view.keys).map((key) => [key, pattern.test(key) ? "" : view.keys[key]]));

// Another page, under the same filters and in the same language.
const hrefTo = (page, name = "", keys = {}) =>
  addressOf(page, name, { ...keysWhere((key) => FILTER_KEY.test(key) || EVERY_PAGE.includes(key)), ...keys });

// Changes this page's view. With `replace`, Back skips the view that it replaces.
function go(changes, replace = false) {
  history[replace ? "replaceState" : "pushState"](
    {},
    "",
    addressOf(view.page, view.name, { ...view.keys, ...changes }),
  );
  update();
}
