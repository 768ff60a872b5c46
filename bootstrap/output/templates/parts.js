"use strict";
// What the scripts of all pages share.

const $ = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");

// Strings are appended as text, never as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function button(onclick, ...children) {
  return Object.assign(element("button", "", ...children), { onclick, type: "button" });
}

// A part is redrawn only when it differs, so that redrawing disturbs neither the focus nor a click.
const drawn = {};
function fill(id, data, build) {
  const state = JSON.stringify(data);
  if (drawn[id] !== state) $(id).replaceChildren(...build(data));
  drawn[id] = state;
}

const isTyping = (event) => event.target.matches("input, select");
