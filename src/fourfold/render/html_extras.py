"""The files of an HTML site other than its pages."""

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
    for language in layout.pages:
        yield f"assets/search-{language}.js", search_index(layout.pages, course.locales, language, layout.store)
