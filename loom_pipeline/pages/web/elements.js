// Building elements. Strings only ever become text nodes or attribute values, never markup.

const byId = (id) => document.getElementById(id);

/** `el("p.note", {onclick}, "text", child)`. The attributes may be left out; false and null children are. */
function el(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), classes, content);
}

function svg(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, content);
}

function fill(node, classes, content) {
  node.classList.add(...classes.filter(Boolean));
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null) node.setAttribute(name, value);
  }
  for (const child of content.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

function button(label, onclick, { key, kind = "", pressed } = {}) {
  const hint = key && el("kbd", { "aria-hidden": true }, key);
  return el(`button.${kind}`, { type: "button", onclick, "aria-pressed": pressed }, label, hint);
}

const link = (label, onclick) => button(label, onclick, { kind: "link" });
const badge = (text, kind = "") => el(`span.badge.${kind}`, text);
const figure = (number) => number.toLocaleString("en");
const count = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

function formatDay(iso) {
  const style = { day: "numeric", month: "short", year: "numeric", timeZone: "UTC" };
  formatDay.format ??= new Intl.DateTimeFormat("en-GB", style);
  return formatDay.format.format(Date.parse(iso));
}

function toast(text) {
  byId("toast").replaceChildren(el("span", text));
}

/** Shows one notice above the view, in place of the last with that name. Without content it removes it. */
function banner(name, ...content) {
  byId(`banner-${name}`)?.remove();
  if (content.length)
    byId("banners").append(el("p.banner", { id: `banner-${name}`, role: "alert" }, content));
}
