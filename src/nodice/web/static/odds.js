// A form of the Odds page says that it is working, and is not sent again meanwhile.

const form = document.querySelector(".odds form");
const working = form.querySelector(".odds-working span");
let sent = null;

form.addEventListener("submit", (event) => {
  const question = String(new URLSearchParams(new FormData(form)));
  if (question === sent) event.preventDefault();
  sent = question;
  working.hidden = false;
  working.scrollIntoView({ block: "nearest" });
  // Going to the address that is already shown would only scroll to #answer, and load nothing.
  history.replaceState(null, "", location.pathname);
});

// The Back button can bring the page back just as it was left.
addEventListener("pageshow", () => {
  sent = null;
  working.hidden = true;
});
