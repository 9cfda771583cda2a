// Draws whichever page the data is for.

const drawn = data.pairs ? comparisonPage() : runPage();
byId("kind").textContent = drawn.kind ?? "report";
byId("subject").append(...drawn.subject);
byId("view").replaceChildren(...drawn.content.filter(Boolean));
document.title = `Loom: ${byId("subject").textContent}`;

byId("theme").onclick = () => {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
};
