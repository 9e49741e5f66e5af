// Shows where the reader is: the page in the contents, and the section in the outline.
{
  const menu = document.getElementById("ff-menu");
  const links = [...document.querySelectorAll(".outline a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));

  const follow = () => {
    const atEnd = scrollY > 0 && innerHeight + scrollY >= document.documentElement.scrollHeight - 2;
    const line = atEnd ? innerHeight : 120;
    const at = headings.findLastIndex((heading) => heading?.getBoundingClientRect().top < line);
    links.forEach((link, index) => (link.ariaCurrent = index === at ? "location" : null));
  };
  addEventListener("scroll", follow, { passive: true });
  follow();

  // scrollIntoView would also move the point from which Tab starts, past the skip link.
  const here = menu?.querySelector("[aria-current=page]");
  const list = here?.closest("nav");
  if (list) list.scrollTop = here.offsetTop > list.clientHeight - 80 ? here.offsetTop - list.clientHeight / 2 : 0;

  for (const link of links) link.addEventListener("click", () => menu.togglePopover?.(false));
}
