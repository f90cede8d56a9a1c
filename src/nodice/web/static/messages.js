// Whole sentences with named blanks, in the reader's language, as in `nodice.messages`.

export const language = document.documentElement.lang;

const { forms = {}, plurals } = JSON.parse(document.getElementById("messages")?.text ?? "{}");
const numbers = new Intl.NumberFormat(language);

function filled(text, blanks) {
  return text.replace(/\{(\w+)\}/g, (blank, name) => {
    const value = blanks[name] ?? blank;
    return typeof value === "number" ? numbers.format(value) : value;
  });
}

export function _(text, blanks = {}) {
  return filled(forms[text]?.[0] ?? text, blanks);
}

/** `context` tells apart the meanings of a short text, such as "Save". */
export function pgettext(context, text, blanks = {}) {
  return filled(forms[`${context}\u0004${text}`]?.[0] ?? text, blanks);
}

/** `count` chooses the form, and fills the blank of that name. */
export function ngettext(one, many, count, blanks = {}) {
  // `plurals` has the form for each count below 200, from where they repeat.
  const form = plurals?.[count < 200 ? count : 100 + (count % 100)];
  return filled(forms[one]?.[form] ?? (count === 1 ? one : many), { count, ...blanks });
}
