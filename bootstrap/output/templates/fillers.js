// Shows only the fillers whose words or sentences hold the text that is searched for.

const fillers = [...document.querySelectorAll("details:not(.rest)")];
$("query").oninput = () => {
  const text = $("query").value.trim().toLowerCase();
  for (const filler of fillers) filler.hidden = !filler.textContent.toLowerCase().includes(text);
  for (const rest of document.querySelectorAll(".rest")) rest.open = Boolean(text);
};
