// Drawing the word under review.

const LABELS = ["strong", "weak", "accept", "reject"];
const PARTS_OF_SPEECH = { NOUN: "noun", PROPN: "name", ADJ: "adjective", VERB: "verb", ADV: "adverb" };
const RECENT = 10, PACE_WINDOW = 50, NOTICE_MS = 8000, PAUSE_MS = 60000;

const labelled = (counts) => LABELS.reduce((sum, label) => sum + (counts[label] ?? 0), 0);
const kindOf = (pos) => PARTS_OF_SPEECH[pos] ?? pos;
const titleOf = (category) => category || "(no category)";
const queued = (action, ...children) => button(() => enqueue(action), ...children);
const withKey = (key, text) => [element("kbd", "", key), " ", text];

// A failure stays until it is mended.
let noticeTimer;
function notify(message, kind = "") {
  Object.assign($("notice"), { textContent: message, className: kind, hidden: !message });
  clearTimeout(noticeTimer);
  if (kind !== "reject") noticeTimer = setTimeout(() => ($("notice").hidden = true), NOTICE_MS);
}

function drawCard(card) {
  fill("word", card.word, (word) => [word]);
  fill("facts", card, () => [
    [kindOf(card.pos), card.count && `seen ${card.count}×`,
      card.parents.length && `near ${card.parents.slice(0, 3).join(", ")}`].filter(Boolean).join(" · "),
    ...(card.label || card.suggested ? [card.label ? " · labelled " : " · suggested ",
      element("b", card.label || card.suggested, card.label || card.suggested)] : []),
  ]);
  fill("examples", moreContexts ?? card.examples, (examples) => examples.map(([before, word, after]) =>
    element("li", "", before, word && element("mark", "", word), after)));
  fill("patterns", card.patterns, (patterns) => patterns.map((pattern) =>
    element("li", "", ...pattern.split(/(<[a-z]+>)/).map((part, n) => (n % 2 ? element("i", "", part) : part)))));
  $("targets").hidden = !moving;
  fill("targets", targets(), (names) => names.map((name, n) => queued(() => moveTo(name), ...withKey(n + 1, name))));
}

function drawGroup() {
  fill("group", [group.map(({ key }) => key), [...exceptions]], () => group.map((card, place) =>
    Object.assign(queued(() => ((moving = false), choose(place + 1)), ...withKey(place + 1, element("span", "", card.word))),
      { ariaPressed: exceptions.has(place), title: card.examples[0]?.join("") ?? "" })));
}

function drawDone() {
  const unfinished = view.counts.filter(({ open }) => open);
  fill("finished", [view.category, unfinished.length], () =>
    [unfinished.length ? `You have finished “${titleOf(view.category)}”` : "Every word has a label"]);
  fill("others", unfinished, () => unfinished.map(({ name, open }) => Object.assign(
    queued(() => openCategory(name), `Go on with ${titleOf(name)}: ${number(open)} to label`), { className: "button" })));
}

function drawProgress() {
  const counts = view.counts.find(({ name }) => name === view.category) ?? {};
  const total = labelled(counts) + (counts.open ?? 0), used = LABELS.filter((label) => counts[label]);
  fill("categories", [view.counts.map(({ name, open }) => [name, !open]), view.category], ([names]) =>
    names.map(([name, finished]) => Object.assign(queued(() => openCategory(name), titleOf(name), finished ? " ✓" : ""),
      { ariaCurrent: name === view.category, title: "C goes to the next category" })));
  fill("tally", counts, () => [
    element("span", "", `${number(labelled(counts))} of ${number(total)}`),
    ...used.map((label) => element("span", label, `${number(counts[label])} ${label}`)),
  ]);
  fill("bar", counts, () => used.map((label) => {
    const part = element("div", label);
    part.style.width = `${(100 * counts[label]) / total}%`;
    return part;
  }));
  // A published algorithm's scores are no chances, so the reviewer's own rate has to do.
  const kept = labelled(counts) - (counts.reject ?? 0);
  const left = view.left ?? (labelled(counts) ? ((counts.open ?? 0) * kept) / labelled(counts) : null);
  fill("left", left, () => (left === null ? [] : [
    `${view.left === null ? "At most about" : "About"} ${number(Math.round(left.toPrecision(2)))} more to find`]));
}

function drawHistory() {
  const latest = new Map();
  for (let n = steps.length - 1; n >= 0 && latest.size < PACE_WINDOW; n--) {
    for (const one of steps[n].edits ?? []) {
      if (one.label && !latest.has(id(one.key))) latest.set(id(one.key), { ...one, time: steps[n].time });
    }
  }
  const decisions = [...latest.values()];
  fill("recent", decisions.slice(0, RECENT), (recent) => recent.map(({ key, word, label }) =>
    element("li", "", queued(() => ask(at(key)), element("span", "", word), element("small", label, label)))));

  const gaps = decisions.slice(1).map((one, n) => decisions[n].time - one.time).filter((gap) => gap < PAUSE_MS);
  const kept = decisions.filter(({ label }) => label !== "reject").length, time = gaps.reduce((sum, gap) => sum + gap, 0);
  $("pace").textContent = gaps.length < 5 || !time ? "Each key is saved at once"
    : `Kept ${kept} of the last ${decisions.length} · ${Math.round((60000 * gaps.length) / time)} words a minute`;
}

function draw() {
  const [card, ...next] = view.cards;
  if (!view.ranking) return;
  $("card").hidden = !card;
  $("done").hidden = Boolean(card);
  card ? drawCard(card) : drawDone();
  fill("next", next.map(({ word }) => word), (words) => words.map((word) => element("li", "", word)));
  for (const status of ["ranking", "learning"]) fill(status, view[status], (text) => [text]);
  const possible = { undo: steps.length, redo: undone.length, move: targets().length, find: 1, learn: 1, back: 1,
    acceptGroup: group.length, rejectGroup: group.length };
  for (const key of document.querySelectorAll("[data-action]")) key.disabled = !(possible[key.dataset.action] ?? card);
  drawGroup();
  drawProgress();
  drawHistory();
  refreshList();
}
