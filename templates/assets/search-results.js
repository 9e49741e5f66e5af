// Lists what a search finds, each section with its match in context.
{
  const MOST_SHOWN = 40;
  const [BEFORE, LENGTH] = [30, 130]; // characters of context
  const dialog = document.getElementById("ff-search");
  const [input, status, list] = ["input", "[role=status]", "ol"].map((part) => dialog.querySelector(part));
  const find = fourfoldFinder(window.fourfoldIndex);

  function element(name, ...children) {
    const made = document.createElement(name);
    made.append(...children);
    return made;
  }

  const marked = (text, marks) =>
    text.split(new RegExp(`(${marks.source})`, marks.flags)).map((part, at) => (at % 2 ? element("mark", part) : part));

  function context(text, { phrase, marks }) {
    const at = [phrase, marks].map((wanted) => text.search(wanted)).find((found) => found >= 0) ?? 0;
    const start = at > BEFORE ? Math.max(text.lastIndexOf(" ", at - BEFORE) + 1, at - 2 * BEFORE) : 0;
    const isCut = start + LENGTH < text.length;
    const shown = text.slice(start, start + LENGTH);
    return (start ? "… " : "") + (isCut ? shown.replace(/ \S{0,20}$/, "") + " …" : shown);
  }

  function result({ url, title, language, anchor, heading, text, isTop }, search) {
    const link = element(
      "a",
      isTop ? "" : element("small", title),
      element("b", ...marked(heading || title, search.marks)),
      element("p", ...marked(context(text, search), search.marks)),
    );
    link.href = dialog.dataset.folder + url + (isTop ? "" : `#${encodeURIComponent(anchor)}`);
    link.lang = language;
    return element("li", link);
  }

  function update() {
    const search = find(input.value);
    const found = search?.found ?? [];
    const said = found.length ? dialog.dataset.found.replace("{count}", found.length) : dialog.dataset.none;
    status.textContent = search ? said : "";
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map((section) => result(section, search)));
    list.scrollTop = 0;
  }

  input.addEventListener("input", update);
  dialog.addEventListener("submit", () => list.querySelector("a")?.click());
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  });
  update();
}
