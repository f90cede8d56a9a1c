// A form's fields as JSON, and back. Numbers go as they were typed, for the server to read.
//
//   data-list="," splits text into a list; on checkboxes, data-list gathers the ticked values.
//   data-json     marks a value that is JSON already.

export const TYPED = "textarea, input:not([type]), input[type=text]";

export function isTyping() {
  return document.activeElement?.matches(TYPED) ?? false;
}

export function fieldsOf(form) {
  const fields = {};
  for (const control of form.elements) {
    const { name, type, value, checked, dataset } = control;
    if (!name || control.matches(":disabled, button") || (type === "radio" && !checked)) continue;
    if (type === "checkbox" && "list" in dataset) {
      fields[name] = [...(fields[name] ?? []), ...(checked ? [value] : [])];
    } else if (type === "checkbox") {
      fields[name] = checked;
    } else if ("list" in dataset) {
      fields[name] = split(value, dataset.list);
    } else if (value.trim()) {
      fields[name] = "json" in dataset ? JSON.parse(value) : value;
    }
  }
  return fields;
}

export function split(text, separator) {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
}

export function fill(form, values) {
  for (const control of form.elements) {
    if (!Object.hasOwn(values, control.name)) continue;
    const value = values[control.name] ?? "";
    if (control.type === "radio") control.checked = control.value === value;
    else if (control.type !== "checkbox") control.value = value;
    else control.checked = Array.isArray(value) ? value.includes(control.value) : value;
  }
}

/** A whole number as people type it, or null. The server has the last word. */
export function wholeNumber(text = "") {
  const plain = text.normalize("NFKC").replace(/[−–—]/, "-").replace(/\s/g, "");
  return /^[+-]?\d+$/.test(plain) ? Number(plain) : null;
}

export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}
