import { request } from "./api.js";
import { fieldsOf } from "./fields.js";
import { attempt, on } from "./notice.js";

on("submit", "#join", (form) =>
  attempt(form, async () => {
    await request("POST", `/api/tables/${form.dataset.table}/seats`, fieldsOf(form));
    location.replace(`/t/${form.dataset.table}`);
    // A second tap while the table loads must not take a second seat.
    await new Promise(() => {});
  }),
);
