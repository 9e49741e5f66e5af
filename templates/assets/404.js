// A 404 page is served at any address, so it looks upward for the site's root and points its links there.
(async () => {
  const doors = [...document.querySelectorAll("a[hreflang]")];
  const home = (root, door) => `${root}/${door.hreflang}/index.html`;
  const { published } = document.querySelector("main").dataset;
  if (published && location.href.startsWith(published)) return;

  const folders = location.pathname.split("/").slice(1, -1).slice(0, 12);
  for (let depth = folders.length; depth >= 0; depth--) {
    const root = [`${location.protocol}//${location.host}`, ...folders.slice(0, depth)].join("/");
    // On disk there is no server to ask, and the page can only be the one at the root.
    if (location.protocol === "file:" || (await fetch(home(root, doors[0]), { method: "HEAD" })).ok) {
      for (const door of doors) door.href = home(root, door);
      return;
    }
  }
})();
