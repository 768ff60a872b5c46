"use strict";
const KEYS = {
  s: "strong", w: "weak", y: "accept", a: "accept", n: "reject", r: "reject",
  " ": "skip", arrowright: "skip", u: "undo", z: "undo", backspace: "undo", arrowleft: "undo", c: "category",
};
const LABELS = ["strong", "weak", "accept", "reject"];
const PARTS_OF_SPEECH = { NOUN: "noun", PROPN: "name", ADJ: "adjective", VERB: "verb", ADV: "adverb" };
const RECENT = 12, PACE_WINDOW = 50, POLL_MS = 1000, NOTICE_MS = 5000, PAUSE_MS = 60000;

let view = { category: "", counts: [], cards: [] };
let skipped = [];
const steps = []; // What undo takes back, latest last. A skip has no label.

const $ = (id) => document.getElementById(id);
const same = (a, b) => a.join("\n") === b.join("\n");
const onScreen = () => view.cards.map((card) => card.key);
const number = (n) => n.toLocaleString("en");
const labelled = (counts) => LABELS.reduce((sum, label) => sum + (counts[label] ?? 0), 0);

// Strings are appended as text, never as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

// ---- Talking to the server

async function ask(request) {
  const body = JSON.stringify({ category: view.category, keep: onScreen(), skipped, ...request });
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(location.pathname, { method: "POST", headers, body }).catch(() => {
    throw new Error("The review has stopped, and every label that you saw land is saved. Run bootstrap review to go on.");
  });
  if (!response.ok) throw new Error(await response.text());
  const before = view;
  view = await response.json();
  if (view.conflicts.length > before.conflicts?.length) {
    const { word, overrode, value, by } = view.conflicts.at(-1);
    const restore = view.replaced ? "U restores it." : "bootstrap history can restore it.";
    notify(`“${word}” is now ${value}, by ${by}. It had been labelled ${overrode} elsewhere: ${restore}`, "weak");
  } else if (view.outside_edits > before.outside_edits) notify("Took in the changes that were made elsewhere.");
}

// One request at a time, so that quick keys label the words in the order that they were listed.
let waiting = [], busy = false, troubled = false;
async function enqueue(action) {
  waiting.push(action);
  if (busy) return;
  busy = true;
  while ((action = waiting.shift())) {
    try {
      await action();
      if (troubled) $("notice").hidden = true;
      troubled = false;
    } catch (error) {
      waiting = []; // Those keys were meant for later words.
      notify(action === poll ? error.message : `Not saved. ${error.message}`, "reject");
      troubled = action === poll;
      if (!troubled) await ask({}).catch(() => {});
    }
    draw();
  }
  busy = false;
}

// ---- Actions

async function poll() {
  const shown = () => JSON.stringify([view.cards[0]?.key, view.cards[0]?.label]), before = shown();
  await ask({});
  if (shown() !== before) waiting = []; // Keys pressed meanwhile were meant for what was on screen.
}

async function decide(label) {
  const [card] = view.cards;
  if (!card) return;
  await ask({ decision: { key: card.key, label, was: card.label }, keep: onScreen().slice(1) });
  steps.push({ key: card.key, word: card.word, label, was: view.replaced || card.label, time: Date.now() });
  if (!view.cards.length) await ask({ category: "" });
}

async function skip() {
  const [card] = view.cards;
  if (!card) return;
  const others = skipped.filter((key) => !same(key, card.key));
  await ask({ keep: onScreen().slice(1), skipped: [...others, card.key] });
  skipped = [...others, card.key];
  steps.push({ key: card.key });
}

function goTo(key, decision) {
  const rest = onScreen().filter((other) => other[0] === key[0] && !same(other, key));
  return ask({ decision, category: key[0], keep: [key, ...rest] });
}

async function undo() {
  const step = steps.at(-1);
  if (!step) return;
  try {
    await goTo(step.key, step.label && { key: step.key, label: step.was, was: step.label, undo: true });
  } catch (error) {
    // If the label was changed elsewhere, show the word as it is now and let the reviewer decide.
    await goTo(step.key);
    if (view.cards[0] && same(view.cards[0].key, step.key) && view.cards[0].label === step.label) throw error;
    notify("That word was changed elsewhere meanwhile, so it was left as it is.");
  }
  steps.pop();
}

function nextCategory() {
  const names = view.counts.map((counts) => counts.name);
  return ask({ category: names[(names.indexOf(view.category) + 1) % names.length], keep: [] });
}

function act(name) {
  const button = document.querySelector(`[data-action="${name}"]`);
  button?.classList.add("pressed");
  setTimeout(() => button?.classList.remove("pressed"), 90);
  enqueue({ skip, undo, category: nextCategory }[name] ?? (() => decide(name)));
}

// ---- Drawing

let noticeTimer;
function notify(message, kind = "") {
  Object.assign($("notice"), { textContent: message, className: kind, hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => ($("notice").hidden = true), kind ? 2 * NOTICE_MS : NOTICE_MS);
}

// A part is redrawn only when it differs, so that polling disturbs neither a selection nor a click.
const drawn = {};
function fill(id, data, build) {
  const state = JSON.stringify(data);
  if (drawn[id] !== state) $(id).replaceChildren(...build(data));
  drawn[id] = state;
}

function button(action, ...children) {
  return Object.assign(element("button", "", ...children), { onclick: () => enqueue(action) });
}

function drawCard(card) {
  fill("word", card.word, (word) => [word]);
  fill("facts", card, () => [
    [PARTS_OF_SPEECH[card.pos] ?? card.pos, card.count && `seen ${card.count}×`,
      card.parents.length && `near ${card.parents.slice(0, 3).join(", ")}`].filter(Boolean).join(" · "),
    ...(card.label || card.suggested ? [card.label ? " · labelled " : " · suggested ",
      element("b", card.label || card.suggested, card.label || card.suggested)] : []),
  ]);
  fill("examples", card.examples, (examples) => examples.map(([before, word, after]) =>
    element("li", "", before, word && element("mark", "", word), after)));
  fill("patterns", card.patterns, (patterns) => patterns.map((pattern) =>
    element("li", "", ...pattern.split(/(<[a-z]+>)/).map((part, n) => (n % 2 ? element("i", "", part) : part)))));
}

function drawProgress() {
  const counts = view.counts.find(({ name }) => name === view.category) ?? {};
  const total = labelled(counts) + (counts.open ?? 0), used = LABELS.filter((label) => counts[label]);
  fill("categories", [view.counts.map(({ name }) => name), view.category], ([names]) => names.map((name) =>
    Object.assign(button(() => ask({ category: name, keep: [] }), name),
      { ariaCurrent: name === view.category, title: "C goes to the next category" })));
  fill("tally", counts, () => [
    ...used.map((label) => element("span", label, `${number(counts[label])} ${label}`)),
    element("span", "", `${number(labelled(counts))} of ${number(total)}`),
  ]);
  fill("bar", counts, () => used.map((label) => {
    const part = element("div", label);
    part.style.width = `${(100 * counts[label]) / total}%`;
    return part;
  }));
}

function drawHistory() {
  const latest = new Map();
  for (let n = steps.length - 1; n >= 0 && latest.size < PACE_WINDOW; n--) {
    if (steps[n].label && !latest.has(steps[n].key.join("\n"))) latest.set(steps[n].key.join("\n"), steps[n]);
  }
  const decisions = [...latest.values()];
  fill("recent", decisions.slice(0, RECENT), (recent) => recent.map((step) => element("li", "",
    button(() => goTo(step.key), element("span", "", step.word), element("small", step.label, step.label)))));
  const gaps = decisions.slice(1).map((step, n) => decisions[n].time - step.time).filter((gap) => gap < PAUSE_MS);
  const kept = decisions.filter((step) => step.label !== "reject").length;
  const pace = Math.round((60000 * gaps.length) / Math.max(1, gaps.reduce((sum, gap) => sum + gap, 0)));
  $("pace").textContent = gaps.length < 5 ? "Each key is saved at once"
    : `Kept ${kept} of the last ${decisions.length} · ${pace} words a minute`;
}

function draw() {
  const [card, ...next] = view.cards;
  if (!view.ranking) return;
  $("card").hidden = !card;
  $("done").hidden = Boolean(card);
  if (card) drawCard(card);
  fill("next", next.map(({ word }) => word), (words) => words.map((word) => element("li", "", word)));
  fill("ranking", view.ranking, (status) => [status]);
  for (const key of $("keys").children) key.disabled = key.dataset.action === "undo" ? !steps.length : !card;
  drawProgress();
  drawHistory();
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase(), action = KEYS[key];
  if (!action || event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
  event.preventDefault();
  if (!event.repeat) act(action); // A key that is held down must not label words unseen.
});
document.addEventListener("click", (event) => {
  const target = event.target.closest("button");
  if (target?.dataset.action) act(target.dataset.action);
  if (event.detail) target?.blur();
});
setInterval(() => busy || document.hidden || enqueue(poll), POLL_MS);
enqueue(poll);
