// What a reviewer can do, and the requests that do it.

const POLL_MS = 1000;

let view = { category: null, counts: [], cards: [], neighbours: [] };
let pinned = false; // Whether the first card was asked for, and so stays although it has a label.
let group = [], exceptions = new Set(), moreContexts = null, moving = false;
const steps = [], undone = []; // Each has its edits, or the key that it skipped. The latest is last.
const otherTabs = new BroadcastChannel(location.pathname);

const id = (key) => key.join("\n");
const onScreen = () => view.cards.map((card) => card.key);
const edit = ({ key, word, label: was }, label) => ({ key, word, was, label });
const reversed = (one) => ({ ...one, was: one.label, label: one.was });

async function post(request) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
  const response = await fetch(location.pathname, options).catch(() => {
    throw new Error("The review has stopped, and every label that you saw land is saved. Run bootstrap review to go on.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function ask(request = {}) {
  const before = view.cards[0]?.key, whole = { category: view.category, keep: onScreen(), pinned, ...request };
  view = await post(whole);
  pinned = whole.pinned;
  if (request.edits || request.skip) otherTabs.postMessage("changed");
  if (request.edits) notify("");

  // A group on screen gains no member, so that a key never labels a word unseen.
  const [card] = view.cards, offered = card && !card.label && view.neighbours.length ? [card, ...view.neighbours] : [];
  if (request.edits || !card || id(card.key) !== id(before ?? [])) {
    [group, exceptions, moreContexts, moving] = [offered, new Set(), null, false];
  } else if (!group.length) group = offered;
}

// One request at a time, so that quick keys label the words in the order that they were listed.
let waiting = [], busy = false, unreachable = false;
async function enqueue(action) {
  waiting.push(action);
  if (busy) return;
  busy = true;
  while ((action = waiting.shift())) {
    try {
      await action();
    } catch (error) {
      waiting = []; // Those keys were meant for later words.
      if (action === poll) unreachable = true;
      notify(action === poll ? error.message : `Not saved. ${error.message}`, "reject");
    }
    draw();
  }
  busy = false;
}

async function poll() {
  const shown = () => JSON.stringify([view.cards[0]?.key, view.cards[0]?.label]), before = shown();
  await ask();
  if (unreachable) notify("");
  unreachable = false;
  if (shown() !== before) waiting = []; // Keys pressed meanwhile were meant for what was on screen.
}

const at = (key) => ({ category: key[0], keep: [key, ...onScreen()], pinned: true });

// Returns the edits that were made. A word that was labelled elsewhere meanwhile keeps that label.
async function send(edits, where) {
  await ask({ edits, ...where });
  const stale = new Set(view.stale.map(({ key }) => id(key)));
  if (stale.size) {
    const words = view.stale.map(({ word, label }) => `“${word}” (${label || "no label"})`).join(", ");
    notify(`Left as it was labelled elsewhere: ${words}. Press / to find and change it.`, "weak");
    waiting = [];
  }
  return edits.filter(({ key }) => !stale.has(id(key)));
}

function record(step) {
  steps.push({ ...step, time: Date.now() });
  undone.length = 0;
}

async function apply(edits, where = { pinned: false }) {
  const made = await send(edits, where);
  if (made.length) record({ edits: made });
}

const decide = (label) => view.cards[0] && apply([edit(view.cards[0], label)]);

function decideGroup(label, opposite) {
  const edits = group.map((card, place) => edit(card, exceptions.has(place) ? opposite : label));
  return edits.length && apply(edits);
}

// It is rejected where it was, so that it is not offered there again.
async function moveTo(category) {
  const [card] = view.cards, key = [category, ...card.key.slice(1)];
  const { rows } = await post({ search: { text: key[1], category } });
  const there = rows.find((row) => id(row.key) === id(key));
  const label = ["strong", "weak"].includes(card.label) ? card.label : "accept";
  const left = card.key[0] ? edit(card, "reject") : { ...edit(card, ""), new: card.word };
  await apply([left, there ? edit(there, label) : { key, word: card.word, was: "", label, new: card.word }]);
}

async function skip() {
  const key = view.cards[0]?.key;
  if (!key) return;
  await ask({ skip: { key, on: true }, pinned: false });
  record({ key });
}

async function replay(from, to, backwards) {
  const step = from.at(-1);
  if (!step) return;
  const where = backwards ? at(step.key ?? step.edits[0].key) : { pinned: false };
  if (step.key) await ask({ skip: { key: step.key, on: !backwards }, ...where });
  else await send(backwards ? step.edits.map(reversed) : step.edits, where);
  pinned &&= Boolean(view.cards[0]?.label);
  to.push(from.pop());
}

const openCategory = (category) => ask({ category, keep: [], pinned: false });

function nextCategory() {
  const place = view.counts.findIndex(({ name }) => name === view.category);
  const others = [...view.counts.slice(place + 1), ...view.counts.slice(0, place)];
  const next = others.find(({ open }) => open) ?? others[0];
  return next && openCategory(next.name);
}

// Reading the corpus may take a while, so labelling goes on meanwhile.
function showContexts() {
  const key = view.cards[0]?.key;
  if (!key) return;
  post({ contexts: key }).then(({ contexts }) => {
    if (id(view.cards[0]?.key ?? []) === id(key) && contexts.length) moreContexts = contexts;
    draw();
  }, (error) => notify(error.message));
}

function choose(digit) {
  const target = targets()[digit - 1];
  if (moving) return target && moveTo(target);
  if (digit <= group.length && !exceptions.delete(digit - 1)) exceptions.add(digit - 1);
}

const targets = () => view.counts.map(({ name }) => name).filter((name) => name && name !== view.category);

const ACTIONS = {
  strong: () => decide("strong"),
  weak: () => decide("weak"),
  accept: () => decide("accept"),
  reject: () => decide("reject"),
  acceptGroup: () => decideGroup("accept", "reject"),
  rejectGroup: () => decideGroup("reject", "accept"),
  skip,
  undo: () => replay(steps, undone, true),
  redo: () => replay(undone, steps, false),
  category: nextCategory,
  contexts: showContexts,
  move: () => (moving = !moving && view.cards.length > 0 && targets().length > 0),
  learn: () => ask({ learn: true }),
  back: () => ((moving = false), showList(false)),
};
