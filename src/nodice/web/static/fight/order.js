// A long order scrolls by itself, as nobody scrolls a TV. The page stays where it is.

let turn;

document.body.addEventListener("shown", () => {
  const row = document.querySelector(".order > [aria-current]");
  if (row === turn) return;
  turn = row;
  row?.parentElement.scrollTo({ top: row.offsetTop - row.parentElement.clientHeight / 3 });
});
