// A reader's choice of language is kept in a cookie, for all of this server's pages.

const YEAR = 365 * 24 * 60 * 60;

addEventListener("change", ({ target }) => {
  if (!target.matches("[data-language]")) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `language=${target.value}; path=/; max-age=${YEAR}; samesite=lax`;
  top.location.reload();
});
