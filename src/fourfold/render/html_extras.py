"""The files of an HTML site other than its pages."""

from functools import partial

from fourfold.render.search import search_index
from fourfold.render.site import Files, Layout


def extra_files(layout: Layout) -> Files:
    for language, pages in layout.pages.items():
        for page in pages:
            yield from page.plot_files(language)
    course = layout.course
    yield ".nojekyll", b""
    yield from layout.assets.items()
    yield layout.file("index.html", "root", layout.site_context)
    yield layout.file("404.html", "404", layout.site_context)
    if course.settings.url:
        yield layout.file("sitemap.xml", "sitemap", layout.site_context)
    stamps = [page.stamp for pages in layout.pages.values() for page in pages]
    for language in layout.pages:
        index = partial(search_index, layout.pages, course.locales, language, layout.store)
        yield layout.remembered(f"assets/search-{language}.js", index, stamps)
