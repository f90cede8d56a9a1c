// When the table waits for this seat, some element has data-summons, with the words for it.

document.body.addEventListener("shown", () => {
  const summons = document.querySelector("[data-summons]")?.dataset.summons;
  const table = document.querySelector("#header h1")?.textContent;
  if (table) document.title = [summons, table, "No Dice"].filter(Boolean).join(" · ");
});
