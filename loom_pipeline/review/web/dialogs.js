// Modal dialogs: the editors and the keyboard help.

const KEY_HELP = {
  Everywhere: [
    ["1 – 5", "Switch view"],
    ["j k", "Next, previous item"],
    ["Enter", "Open the item's turn, question or session"],
    ["b", "Back to where you came from"],
    ["/", "Search; Esc leaves the box or a menu, then clears the search"],
    ["u", "Undo"],
    ["d", "Download decisions"],
    ["t", "Light or dark"],
  ],
  Questions: [
    ["a", "Accept"],
    ["r", "Reject"],
    ["c", "Correct"],
    ["x", "Take back the decision"],
  ],
  Sessions: [
    ["n p", "Next, previous session"],
    ["e", "Edit the turn"],
    ["x", "Take back the edit"],
    ["w", "Mark the session to be written again"],
  ],
};

function openDialog(title, ...content) {
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    el("h2", title),
    content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** `save` and `warn` get the fields' texts, in order. `extra` is a further button: `[label, action]`. */
function openEditor({ title, intro, beside, fields, save, warn, extra }) {
  const boxes = fields.map(({ text, rows }) => el("textarea", { rows, dir: "auto" }, text));
  const warning = el("p.caution", { role: "status" });
  const typed = () => boxes.map((box) => box.value.toWellFormed?.() ?? box.value);
  const finish = (action) => {
    dialog.close();
    dialog.remove();
    action?.();
  };
  const submit = () => {
    const blank = fields.findIndex((field, at) => field.required && !boxes[at].value.trim());
    if (blank < 0) return finish(() => save(...typed().map((text) => text.trim())));
    warning.textContent = `${fields[blank].label} cannot be blank.`;
    boxes[blank].focus();
  };
  const dialog = openDialog(
    title,
    intro && el("p.muted", intro),
    beside,
    fields.map(({ label }, at) => el("label", label, boxes[at])),
    warning,
    el(
      "div.actions",
      button("Save", submit, { kind: "primary", key: "Enter" }),
      button("Cancel", () => finish(), { key: "Esc" }),
      extra && button(extra[0], () => finish(extra[1])),
      el("span.muted.end", "Shift+Enter starts a new line"),
    ),
  );
  boxes[0].focus();
  for (const box of boxes) {
    box.setSelectionRange(box.value.length, box.value.length);
    box.addEventListener("input", () => (warning.textContent = warn?.(...typed()) ?? ""));
    box.addEventListener("keydown", (event) => {
      // While an input method composes, Enter picks a candidate. Safari says so only by the key code.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
      event.preventDefault();
      event.stopPropagation();
      submit();
    });
  }
}

function openHelp() {
  const groups = Object.entries(KEY_HELP).map(([name, rows]) => [
    el("h3", name),
    el(
      "dl.keys",
      rows.map(([keys, meaning]) => [el("dt", keys.split(" ").map(keyCap)), el("dd", meaning)]),
    ),
  ]);
  const dialog = openDialog(
    "Keyboard",
    groups,
    el(
      "div.actions",
      button("Close", () => dialog.close(), { key: "Esc" }),
    ),
  );
}

const keyCap = (key) => (key === "–" ? key : el("kbd", key));
