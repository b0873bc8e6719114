// Makes one element like another. Keeping the nodes keeps focus, and a screen reader's place.

// What the player or script set, and the server knows nothing of.
const isOurs = (element, name) => name === "open" || (element.matches("td") && name === "tabindex");

export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.attributes || old.nodeName !== fresh.nodeName || old.id !== fresh.id) {
    return old.replaceWith(fresh);
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOurs(old, name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  for (const [at, child] of freshes.entries()) {
    if (olds[at]) patch(olds[at], child);
    else old.append(child);
  }
  for (const child of olds.slice(freshes.length)) child.remove();
}
