// A form of the Odds page says that it is working, and is not sent again meanwhile.

const form = document.querySelector(".odds form");
const working = form.querySelector(".odds-working span");
let sent = null;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const question = new URLSearchParams(new FormData(form));
  if (event.submitter?.name) question.set(event.submitter.name, event.submitter.value);
  const address = new URL(form.action);
  address.search = question;
  if (address.href === sent) return;
  sent = address.href;
  working.hidden = false;
  working.scrollIntoView({ block: "nearest" });
  // Going to the address that is already shown would only scroll to #answer, and load nothing.
  if (address.search === location.search) location.reload();
  else location.assign(address);
});

// The Back button can bring the page back as it was left, with the next question in its form.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) form.reset();
  sent = null;
  working.hidden = true;
});
