// A list with a cursor. It draws one page at a time, so its length costs nothing.

class PagedList {
  /** `draw(item)` gives an item's element; `decorate(element, first, last)` may add to a drawn page. */
  constructor(name, items, draw, { size = 25, kind = "cards", decorate, empty = "Nothing matches." } = {}) {
    Object.assign(this, { name, items, draw, size, kind, decorate, empty });
    this.element = el("div.list");
    const remembered = place.cursors[name] ?? 0;
    const isSlot = typeof remembered === "string";
    this.cursor = this.clamp(isSlot ? items.findIndex((item) => item.slot === remembered) : remembered);
    this.rememberCursor();
    this.drawPage();
  }

  get current() {
    return this.items[this.cursor];
  }

  get first() {
    return this.cursor - (this.cursor % this.size);
  }

  clamp(position) {
    return Math.max(0, Math.min(position, this.items.length - 1));
  }

  moveTo(position, block = "nearest") {
    if (!this.items.length) return;
    const before = this.first;
    this.rows[this.cursor - before].classList.remove("current");
    this.cursor = this.clamp(position);
    if (this.first !== before) this.drawPage();
    const row = this.rows[this.cursor - this.first];
    row.classList.add("current");
    if (block) {
      row.focus({ preventScroll: true });
      row.scrollIntoView({ block });
    }
    this.rememberCursor();
    rememberPlace();
  }

  /** By the item itself where it has a name, since decisions change what a filter lets through. */
  rememberCursor() {
    place.cursors[this.name] = this.current?.slot ?? this.cursor;
  }

  /** Returns whether the item is in the list. */
  reveal(item) {
    const position = this.items.indexOf(item);
    if (position >= 0) this.moveTo(position, "center");
    return position >= 0;
  }

  /** Draws the current item again and then moves on, as after a decision. It stays in the list. */
  refresh(step = 0) {
    const row = this.drawRow(this.cursor);
    this.rows[this.cursor - this.first].replaceWith(row);
    this.rows[this.cursor - this.first] = row;
    this.moveTo(this.cursor + step);
  }

  drawPage() {
    const { first } = this;
    const last = Math.min(first + this.size, this.items.length);
    this.rows = this.items.slice(first, last).map((_, at) => this.drawRow(first + at));
    const page = el(`div.${this.kind}`, this.rows);
    this.decorate?.(page, first, last);
    const turn = (step) => () => this.moveTo(first + step * this.size, "center");
    const pager = el(
      "div.pager",
      first > 0 && button("Previous", turn(-1)),
      `${figure(first + 1)}–${figure(last)} of ${figure(this.items.length)}`,
      last < this.items.length && button("Next", turn(1)),
    );
    this.element.replaceChildren(this.items.length ? page : el("p.empty", this.empty));
    if (this.items.length > this.size) this.element.append(pager);
  }

  drawRow(position) {
    const row = this.draw(this.items[position]);
    row.tabIndex = -1;
    row.classList.toggle("current", position === this.cursor);
    // On capture, so that a button in the row acts on this item.
    const select = () => position !== this.cursor && this.moveTo(position, null);
    row.addEventListener("click", select, true);
    row.addEventListener("focusin", select);
    return row;
  }
}

const filterValue = (label) => place.filters[`${place.view}/${label}`] ?? "";

/** A menu of `[value, text]` options for the current view. */
function filterMenu(label, options) {
  const onchange = ({ target }) => {
    place.filters[`${place.view}/${label}`] = target.value;
    place.cursors = {};
    render();
    document.querySelector(`select[aria-label="${label}"]`).focus();
  };
  const items = options.map(([value, text]) => el("option", { value }, text));
  const menu = el("select", { "aria-label": label, onchange }, items);
  menu.value = filterValue(label);
  return menu;
}
