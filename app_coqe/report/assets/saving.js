// Tables and pictures for the reader to keep.

function download(name, blob) {
  h("a", { href: URL.createObjectURL(blob), download: name }).click();
}

function saveTable(name, rows, columns = Object.keys(rows[0] ?? {})) {
  // A leading apostrophe keeps a spreadsheet from running a review as a formula. edits.py removes it.
  const safe = (value) =>
    typeof value === "string" && /^'*\s*[=+\-@]/.test(value) ? `'${value}` : String(value ?? "");
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  const csv = lines.map((line) => line.map((value) => `"${safe(value).replaceAll('"', '""')}"`).join(",")).join("\r\n");
  download(`${name}.csv`, new Blob(["\ufeff", csv, "\r\n"], { type: "text/csv" }));
}

// Draws a card as it looks on the page, with a line that says what it comes from.
async function saveImage(name, element) {
  const hidden = Math.max(
    0,
    ...[...element.querySelectorAll(".scroll")].map((box) => box.scrollWidth - box.clientWidth),
  );
  const width = element.offsetWidth + hidden;
  const picture = h(
    "div.picture",
    { style: `width:${width}px` },
    element.cloneNode(true),
    h("p.help", {}, [name, reportTitle(), ...activeFilters()].join(" · ")),
  );
  document.body.append(picture);
  const height = picture.offsetHeight;
  const svg = h(
    "svg",
    { width, height },
    h("foreignObject", { width, height }, document.querySelector("style").cloneNode(true), picture),
  );
  // XML has no way to write control characters, which a review may hold.
  const xml = new XMLSerializer().serializeToString(svg).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, " ");
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(xml.toWellFormed())}` });
  await image.decode();
  const canvas = h("canvas", { width: 2 * width, height: 2 * height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => download(`${name}.png`, blob));
}
