// The language switch keeps the reader's section, and the site's root remembers the choice.
for (const link of document.querySelectorAll("a.language")) {
  link.addEventListener("click", () => {
    link.hash = document.querySelector(".outline [aria-current]")?.hash ?? location.hash;
    try {
      localStorage.setItem("fourfold-language", link.hreflang);
    } catch {
      // Storage is turned off, so the root follows the browser's language.
    }
  });
}
