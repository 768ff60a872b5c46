// The list of all words: finding one, changing its label, and adding one that is missing.

const PAGE = 100;
let firstRow = 0, listed = "", lookedUp = { text: "", readings: [] };

function showList(shown) {
  $("list").hidden = !shown;
  $("work").hidden = shown;
  shown ? $("query").select() : document.activeElement.blur();
  if (shown) $("query").focus();
  refreshList();
}

const filters = () => ({ text: $("query").value.trim(), label: $("with-label").value, category: $("in-category").value,
  score: Number($("least-score").value), skip: firstRow });

async function refreshList() {
  if ($("list").hidden) return;
  fill("in-category", view.counts.map(({ name }) => name).filter(Boolean), (names) =>
    [new Option("any category", ""), ...names.map((name) => new Option(name, name))]);
  const search = filters(), state = JSON.stringify([search, view.revision, view.counts]);
  if (state === listed) return;
  listed = state;
  const found = await post({ search }).catch((error) => notify(error.message));
  if (!found || state !== listed) return;
  drawRows(found);

  const { text } = search;
  if (text && text !== lookedUp.text) {
    $("additions").hidden = true;
    const { readings } = await post({ readings: text }).catch(() => ({ readings: [] })); // The corpus may be gone.
    lookedUp = { text, readings };
  }
  if (state === listed) await drawAdditions(text, search.category || view.category);
}

function drawRows({ rows, total }) {
  const focused = document.activeElement.closest("#rows select")?.name;
  fill("rows", rows, () => rows.map((row) => {
    const label = element("select", row.label, new Option("–", ""), ...LABELS.map((name) => new Option(name)));
    Object.assign(label, { value: row.label, name: id(row.key), ariaLabel: `Label of ${row.word}` });
    label.onchange = () => {
      const chosen = label.value;
      label.value = row.label; // until it is saved
      enqueue(() => apply([edit(row, chosen)], {}));
    };
    const word = queued(() => (showList(false), ask(at(row.key))), row.word);
    return element("tr", "", ...[word, label, titleOf(row.key[0]), kindOf(row.pos)].map((cell) => element("td", "", cell)),
      element("td", "n", row.score), element("td", "n", row.count));
  }));
  [...$("rows").querySelectorAll("select")].find(({ name }) => name === focused)?.focus();
  const turn = (step, text) => button(() => ((firstRow += step), refreshList()), text);
  fill("pages", [total, firstRow], () => [
    total ? `${number(firstRow + 1)} to ${number(firstRow + rows.length)} of ${number(total)}` : "No listed word matches.",
    ...(firstRow ? [turn(-PAGE, "Previous")] : []), ...(firstRow + PAGE < total ? [turn(PAGE, "Next")] : []),
  ]);
}

// A word that the corpus lacks is offered as each part of speech, but only if nothing listed starts like it.
async function drawAdditions(text, category) {
  const unseen = $("rows").children.length ? [] : ["NOUN", "ADJ", "VERB", "ADV"].map((pos) => ({ word: text, pos }));
  const missing = [];
  for (const reading of !text || !category ? [] : lookedUp.readings.length ? lookedUp.readings : unseen) {
    const key = [category, reading.word.toLowerCase(), reading.pos];
    const { rows } = await post({ search: { text: reading.word, category } });
    if (!rows.some((row) => id(row.key) === id(key))) missing.push({ ...reading, key });
  }
  if (text !== filters().text) return;
  $("additions").hidden = false;
  fill("additions", missing, () => missing.map(({ key, word, pos, count }) => element("li", "", Object.assign(
    queued(() => apply([{ key, word, was: "", label: "accept", new: word }], {}),
      `Add “${word}” (${kindOf(pos)}) to ${category}`), { className: "button" }),
    element("span", "soft", count ? ` seen ${number(count)}×` : " not in the corpus"))));
}

$("list").querySelector(".filters").addEventListener("input", () => ((firstRow = 0), refreshList()));
$("query").addEventListener("keydown", (event) => {
  if (event.key === "Enter") $("list").querySelector("#additions:not([hidden]) button, #rows select")?.focus();
  if (event.key === "Enter") event.preventDefault();
});
