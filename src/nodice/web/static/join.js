import { request } from "./api.js";
import { fieldsOf } from "./fields.js";
import { attempt, on } from "./notice.js";

on("submit", "#join", (form) =>
  attempt(form, async () => {
    const name = form.elements.name.value.trim();
    const taken = JSON.parse(form.dataset.names).includes(name.toLowerCase());
    const question = `${name} is here already. If that is you, ask the GM for a link to your seat. Sit down as another ${name}?`;
    if (taken && !confirm(question)) return;
    await request("POST", `/api/tables/${form.dataset.table}/seats`, fieldsOf(form));
    location.replace(`/t/${form.dataset.table}`);
    // A second tap while the table loads must not take a second seat.
    await new Promise(() => {});
  }),
);
