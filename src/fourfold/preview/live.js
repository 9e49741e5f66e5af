// Reloads the page when the site changes, and lays any errors over it.
(async () => {
  const site = document.currentScript.dataset.site;
  const key = `fourfold-scroll:${location.pathname}`;
  const saved = sessionStorage.getItem(key);
  if (saved !== null) {
    sessionStorage.removeItem(key);
    addEventListener("load", () => scrollTo({ top: Number(saved), behavior: "instant" }));
  }

  const overlay = document.createElement("pre");
  overlay.id = "ff-problems";
  overlay.setAttribute("role", "alert");
  overlay.style.cssText = `position:fixed; inset:auto 0 0; z-index:9999; max-height:60vh; overflow:auto; margin:0;
    padding:1rem 1.5rem; border:0; border-top:4px solid #ff6678; border-radius:0; background:#2a1216; color:#fff;
    font:14px/1.6 ui-monospace,monospace; white-space:pre-wrap`;

  // A browser allows six connections to a server, so a hidden tab gives its own back.
  let asking = new AbortController();
  document.addEventListener("visibilitychange", () => asking.abort());
  for (let stamp = "start"; ; ) {
    try {
      if (document.hidden) await new Promise((shown) => addEventListener("visibilitychange", shown, { once: true }));
      asking = new AbortController();
      const state = await (await fetch(`/.fourfold/state.json?${stamp}`, { signal: asking.signal })).json();
      if (state.site !== site) {
        sessionStorage.setItem(key, scrollY);
        return location.reload();
      }
      stamp = state.stamp;
      overlay.textContent = state.problems.join("\n\n");
      if (state.problems.length) document.body.append(overlay);
      else overlay.remove();
    } catch {
      await new Promise((later) => setTimeout(later, 500));
    }
  }
})();
