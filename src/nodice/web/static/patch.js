// Bring a part of the page in line with new HTML, and keep every node that can be kept. That is
// what saves typed text, focus, open panels and a tap in progress.
//
// Nodes are matched by id, data-key or name. One marked data-own belongs to the browser's code.

const KEPT_ATTRIBUTES = new Set(["open", "aria-pressed", "aria-disabled", "tabindex"]);

export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

function keyOf(node) {
  const key = node.id || node.dataset?.key || node.getAttribute?.("name") || "";
  return `${node.nodeName} ${key}`;
}

function patchChildren(parent, wanted) {
  const unused = new Map();
  for (const node of parent.childNodes) {
    const key = keyOf(node);
    unused.set(key, [...(unused.get(key) ?? []), node]);
  }
  const children = [...wanted.childNodes].map((fresh) => {
    const node = unused.get(keyOf(fresh))?.shift();
    if (node) patchNode(node, fresh);
    return node ?? fresh;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  arrange(parent, children);
}

/** A node that is moved loses the focus, so the others are moved around the one that has it. */
function arrange(parent, children) {
  let cursor = parent.firstChild;
  for (const node of children) {
    if (node === cursor || node.contains(document.activeElement)) cursor = node.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}

function patchNode(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  } else if (!node.hasAttribute("data-own") && !node.isEqualNode(fresh)) {
    for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (KEPT_ATTRIBUTES.has(name) || value === node.getAttribute(name)) continue;
      if (value === null) node.removeAttribute(name);
      else node.setAttribute(name, value);
    }
    patchChildren(node, fresh);
  }
}
