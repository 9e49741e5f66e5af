// Opens the search dialog, by its button or by "/". The rest of search loads on first use.
{
  const dialog = document.getElementById("ff-search");
  const button = document.getElementById("ff-search-open");
  const { assets, failed } = dialog.dataset;
  const loaded = new Map();

  // By a script tag, because a page on disk may not fetch.
  function load(name) {
    if (!loaded.has(name)) {
      const tag = document.createElement("script");
      tag.src = assets + name;
      loaded.set(name, new Promise((onload, onerror) => Object.assign(tag, { onload, onerror })));
      loaded.get(name).catch(() => loaded.delete(name));
      document.head.append(tag);
    }
    return loaded.get(name);
  }

  async function open() {
    // At once, so that nothing typed while the index loads is lost.
    dialog.showModal();
    dialog.querySelector("input").select();
    try {
      await Promise.all([`search-${document.documentElement.lang}.js`, "search-matching.js"].map(load));
      await load("search-results.js");
    } catch {
      dialog.querySelector("[role=status]").textContent = failed;
    }
  }

  addEventListener("keydown", (event) => {
    // The search field keeps the focus for a moment after the dialog closes.
    const isTyping = event.target.closest("textarea, [contenteditable], input:not([type=range], dialog *)");
    if (event.key !== "/" || isTyping || dialog.open || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    open();
  });
  dialog.addEventListener("submit", (event) => event.preventDefault());
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
  // A search field would keep the first Escape for clearing itself.
  dialog.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    dialog.close();
  });
  if (button) {
    button.addEventListener("click", open);
    button.hidden = false;
  }
}
