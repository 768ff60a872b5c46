// From keys and clicks to actions.

const KEYS = {
  s: "strong", w: "weak", y: "accept", a: "accept", n: "reject", r: "reject", g: "acceptGroup", x: "rejectGroup",
  " ": "skip", arrowright: "skip", u: "undo", z: "undo", backspace: "undo", arrowleft: "undo",
  c: "category", e: "contexts", m: "move", l: "learn", "/": "find", escape: "back",
};
const IN_THE_LIST = ["find", "back", "undo", "redo"];

function act(name) {
  const pressed = document.querySelector(`[data-action="${name}"]`);
  pressed?.classList.add("pressed");
  setTimeout(() => pressed?.classList.remove("pressed"), 90);
  // The search box must be there for the very next key.
  if (name === "find") return showList(true);
  // Unlike the next words, the next group is not on screen, so a key that ran ahead of it does nothing.
  const action = ACTIONS[name] ?? (() => choose(Number(name))), seen = group;
  enqueue(name.endsWith("Group") || !ACTIONS[name] ? () => (group === seen || moving) && action() : action);
}

function actionOf(event) {
  const key = event.key.toLowerCase(), command = event.ctrlKey || event.metaKey;
  if (event.altKey || (isTyping(event) && key !== "escape")) return null;
  if ((event.shiftKey && (key === "z" || key === "u")) || (command && key === "y")) return "redo";
  if (command) return key === "z" && "undo";
  if (key === " " && event.target.matches("button")) return null; // It presses the button that has the focus.
  return /^[1-9]$/.test(key) ? key : KEYS[key];
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action || (!$("list").hidden && !IN_THE_LIST.includes(action))) return;
  event.preventDefault();
  if (!event.repeat) act(action); // A key that is held down must not label words unseen.
});

// Nor may the second half of a double click, so it is stopped before any button hears of it.
document.addEventListener("click", (event) => {
  const target = event.target.closest("button");
  if (!target) return;
  if (event.detail > 1) return event.stopPropagation();
  if (event.detail) target.blur();
  if (target.dataset.action) act(target.dataset.action);
}, true);

const pollIfIdle = () => busy || enqueue(poll);
otherTabs.onmessage = pollIfIdle;
document.addEventListener("visibilitychange", pollIfIdle);
setInterval(() => document.hidden || pollIfIdle(), POLL_MS);
enqueue(poll);
