// Bring a part of the page in line with new HTML, and keep every node that can be kept. That is
// what saves typed text, focus, open panels and a tap in progress.
//
// Nodes are matched by id, data-key or name. One marked data-own belongs to the browser's code,
// and what is inside a data-region is patched by itself.

const KEPT_ATTRIBUTES = new Set([
  ...["open", "tabindex", "aria-pressed", "aria-disabled", "aria-invalid", "aria-busy"],
  ...["data-waiting", "data-showing", "data-more"],
]);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function patch(element, html) {
  patchChildren(element, parse(html));
}

/** Set those properties that differ. Setting one to what it holds still costs a style or layout. */
export function amend(element, properties) {
  for (const name in properties) {
    if (element[name] !== properties[name]) element[name] = properties[name];
  }
}

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const own = node.id || node.getAttribute("data-key") || node.getAttribute("data-region");
  return `${node.nodeName} ${own || node.getAttribute("name") || ""}`;
}

/** The children of `wanted`. Each that has a match in the set `old` takes it out, and patches it. */
export function reuse(old, wanted) {
  const unused = new Map();
  for (const node of old) {
    const key = keyOf(node);
    if (!unused.get(key)?.push(node)) unused.set(key, [node]);
  }
  return [...wanted.childNodes].map((fresh) => {
    const node = unused.get(keyOf(fresh))?.shift();
    if (old.delete(node)) patchNode(node, fresh);
    return node ?? fresh;
  });
}

function patchChildren(parent, wanted) {
  setChildren(parent, reuse(new Set(parent.childNodes), wanted));
}

/** A node that is moved loses the focus, so the others are moved around the one that has it. */
export function setChildren(parent, children) {
  const staying = new Set(children);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let cursor = parent.firstChild;
  for (const node of children) {
    if (node === cursor || node.contains(document.activeElement)) cursor = node.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}

/** What the server says that a control holds. */
function givenValue(node) {
  if (node.matches("select")) return node.querySelector("[selected]")?.value;
  if (node.matches("[type=checkbox], [type=radio]")) return node.defaultChecked;
  return node.defaultValue;
}

function patchNode(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  } else if (!node.hasAttribute("data-own") && !node.isEqualNode(fresh)) {
    const before = node.form === undefined ? undefined : givenValue(node);
    const chosen = node.selectedOptions?.[0];
    patchAttributes(node, fresh);
    if (!node.hasAttribute("data-region")) patchChildren(node, fresh);
    // A select forgets its choice when its options are moved.
    if (chosen && node.contains(chosen)) chosen.selected = true;
    // A value that has changed on the server, as by an undo, replaces what is in its box.
    const now = node.form === undefined ? undefined : givenValue(node);
    if (now === before || now === undefined) return;
    node[typeof now === "boolean" ? "checked" : "value"] = now;
  }
}

function patchAttributes(node, fresh) {
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (KEPT_ATTRIBUTES.has(name) || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}
