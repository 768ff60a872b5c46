// A table of documents to sort, search and filter, and one document at a time.

const PAGE = 50, BINS = 10, EXCERPT = 2;
const MOST_FACETS = 1000; // More would be slow to list, and the search finds them.
const { table, colours } = JSON.parse($("data").textContent);
const texts = document.querySelectorAll("script.text");
const columns = [...new Set(table.flatMap(({ cells }) => Object.keys(cells).filter((name) => cells[name] !== null)))];
const isNumeric = (value) => typeof value === "number" || /^-?\d+(\.\d+)?$/.test(value);
const isEmpty = (value) => (value ?? "") === "";
const numeric = new Set(columns.filter((name) => table.every(({ cells }) => isEmpty(cells[name]) || isNumeric(cells[name]))));
const charted = columns.find((name) => table.some(({ cells }) => typeof cells[name] === "number"));
table.forEach((line, place) => (line.place = place));

let order = { name: charted, sign: -1 }, bin = null, shown = PAGE, lines = table;

const heading = (name) => name.replaceAll("_", " ");
const passagesOf = (line) => JSON.parse(texts[line.place]?.textContent ?? "[]");
const wordsOf = (pieces) => pieces.map((piece) => (Array.isArray(piece) ? piece[0] : piece)).join("");
const folded = (text) => text.normalize().toLowerCase().replace(/\s+/g, " ");
const query = () => folded($("query").value).trim();
const facet = () => $("facet")?.value ?? "";

function cellText(name, value) {
  if (typeof value === "number") return name.endsWith("share") ? `${Math.round(100 * value)}%` : number(value);
  return value && typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}

function holds(line, text) {
  line.words ??= folded([...Object.values(line.cells), ...passagesOf(line).map((own) => wordsOf(own.at(-1)))].join(" "));
  return line.words.includes(text);
}

// ---- The table

// Bins of a round width. The last takes in the few that lie far out.
const values = table.map(({ cells }) => cells[charted]).filter((value) => !isEmpty(value)).sort((a, b) => a - b);
const rough = charted?.endsWith("share") ? 1 / BINS : Math.max(1, values[Math.floor(values.length * 0.98)] / BINS);
const width = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(rough))).find((step) => step >= rough);
const binOf = ({ cells }) => (isEmpty(cells[charted]) ? -1 : Math.min(BINS - 1, Math.floor(cells[charted] / width + 1e-9)));

function drawBins(matching) {
  const counts = Array(BINS).fill(0);
  for (const line of matching) if (binOf(line) >= 0) counts[binOf(line)]++;
  fill("bins", [counts, bin], () => counts.map((count, place) => {
    const bar = element("i", ""), isOpenEnded = place === BINS - 1 && values.at(-1) > BINS * width;
    const from = cellText(charted, place * width) + (isOpenEnded ? "+" : "");
    bar.style.height = `${(70 * count) / Math.max(1, ...counts)}%`;
    const choose = () => ((bin = bin === place ? null : place), drawTable(), $("bins").children[place].focus());
    return Object.assign(button(choose, count ? number(count) : "", bar, element("small", "", from)),
      { ariaPressed: bin === place, ariaLabel: `${count} from ${from}` });
  }));
}

function compare(a, b) {
  const [x, y] = [a.cells[order.name], b.cells[order.name]];
  if (isEmpty(x) || isEmpty(y)) return isEmpty(x) - isEmpty(y);
  return order.sign * (numeric.has(order.name) ? x - y : collator.compare(x, y));
}
const collator = new Intl.Collator("en", { numeric: true });

function drawTable() {
  const text = query();
  const matching = table.filter((line) => (!facet() || line.facets.includes(facet())) && (!text || holds(line, text)));
  lines = matching.filter((line) => bin === null || binOf(line) === bin).sort(compare);
  if (charted) drawBins(matching);
  for (const [place, cell] of [...$("head").children].entries()) {
    cell.ariaSort = columns[place] !== order.name ? null : order.sign > 0 ? "ascending" : "descending";
  }
  $("count").textContent = lines.length === table.length ? `${number(table.length)} in all` : `${number(lines.length)} of ${number(table.length)}`;
  $("more").hidden = lines.length <= shown;
  $("lines").replaceChildren(...lines.slice(0, shown).map((line) => element("tr", "", ...columns.map((name, place) => {
    const text = cellText(name, line.cells[name]) || (place ? "" : "(none)");
    const opens = !place && (texts[line.place]?.textContent.length ?? 0) > 2;
    const content = opens ? Object.assign(element("a", "", text), { href: `#${line.place + 1}` }) : text;
    return Object.assign(element("td", place && numeric.has(name) ? "n" : "", content), { title: text });
  }))));
}

// ---- One document

function drawPassage([, kind, label, note, , pieces], isExcerpt) {
  const unwrapped = (text) => text.replace(/(?<![.!?:"”“»\s])[ \t]*\r?\n(?!\s*\n)/g, " ");
  const parts = pieces.map((piece) => (Array.isArray(piece)
    ? Object.assign(element("mark", colours[piece[1]], unwrapped(piece[0])), { title: piece[2] || piece[1] })
    : unwrapped(piece)));
  const passage = element("span", colours[kind] ?? "", ...(isExcerpt ? [element("b", "label", label)] : []), ...parts);
  const about = [isExcerpt ? "" : label, note].filter(Boolean).join(" · ");
  if (about) Object.assign(passage, { tabIndex: 0, title: about, onfocus: () => ($("note").textContent = about) });
  return passage;
}

function drawDocument(line) {
  $("name").textContent = line.cells.doc;
  $("summary").textContent = line.summary;
  const paragraphs = [];
  let found;
  for (const passage of passagesOf(line).filter((own) => !facet() || own[4].includes(facet()))) {
    if (passage[0] || facet() || !paragraphs.length) paragraphs.push(element("p", ""));
    const drawn = drawPassage(passage, passage[0] === EXCERPT);
    paragraphs.at(-1).append(drawn, " ");
    if (query() && folded(wordsOf(passage.at(-1))).includes(query())) found ??= drawn;
  }
  $("text").replaceChildren(...paragraphs);
  // A kind is shown in the legend as it is in the text: on words, or on whole passages.
  const used = (colour) => $("text").querySelector(`.${colour}`);
  $("legend").replaceChildren(...Object.entries(colours).filter(([, colour]) => used(colour))
    .map(([kind, colour]) => element(used(colour).tagName, colour, kind)));
  $("note").textContent = $("text").querySelector("[tabindex]") ? "Click a passage, or Tab to it, for its details." : "";
  for (const [link, step] of [["previous", -1], ["following", 1]]) {
    const other = lines[lines.indexOf(line) + step];
    Object.assign($(link), { hidden: !other, href: `#${other?.place + 1}` });
  }
  return found;
}

let opened;
function route() {
  const before = opened;
  opened = texts.length ? table[location.hash.slice(1) - 1] : undefined;
  $("index").hidden = Boolean(opened);
  $("document").hidden = !opened;
  if (!opened) return $("lines").querySelector(`[href="#${before?.place + 1}"]`)?.focus();
  const found = drawDocument(opened);
  $("name").focus();
  found?.scrollIntoView({ block: "center" });
}

// ---- Setting up

$("distribution").hidden = !charted || table.length < 2;
$("charted").textContent = `Distribution of ${heading(charted ?? "")}`;
$("head").append(...columns.map((name, place) => element("th", place && numeric.has(name) ? "n" : "", button(() => {
  order = { name, sign: order.name === name ? -order.sign : numeric.has(name) ? -1 : 1 };
  drawTable();
}, heading(name)))));
$("more").onclick = () => ((shown += 4 * PAGE), drawTable());
$("query").oninput = () => ((shown = PAGE), drawTable(), opened && (location.hash = ""));

if ($("facet")) {
  const counts = new Map();
  for (const value of table.flatMap(({ facets }) => facets)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const usual = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_FACETS);
  $("facet").append(...usual.map(([value, count]) => new Option(`${value} (${count})`, value)));
  $("facet").onchange = () => (drawTable(), opened && drawDocument(opened));
}
addEventListener("hashchange", route);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && opened) location.hash = "";
  if (event.key === "/" && !isTyping(event)) event.preventDefault(), $("query").select();
});
drawTable();
route();
