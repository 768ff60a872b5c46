// Shows only the passages that have the chosen value, under their documents' headings.
const select = document.querySelector("select");
const counts = new Map();
const blocks = [...document.querySelectorAll("h2, p")].map((element) => {
  const values = JSON.parse(element.dataset.facets ?? "[]");
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return { element, values };
});
for (const [value, count] of [...counts].sort((a, b) => b[1] - a[1])) {
  select.add(new Option(`${value} (${count})`, value));
}
select.addEventListener("change", () => {
  const chosen = select.value;
  let heading;
  for (const { element, values } of blocks) {
    if (element.tagName === "H2") heading = element;
    element.hidden = chosen !== "" && !values.includes(chosen);
    if (!element.hidden) heading.hidden = false;
  }
  scrollTo(0, 0);
});
