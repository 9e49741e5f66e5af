<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for page in pages %}
{% set url = (page.address ~ ".html") | urlencode %}
{% for language in page.sources %}
<url><loc>{{ course.url }}{{ language }}/{{ url }}</loc>
{% for other in page.sources if page.sources | length > 1 %}
<xhtml:link rel="alternate" hreflang="{{ other }}" href="{{ course.url }}{{ other }}/{{ url }}"/>
{% endfor %}
</url>
{% endfor %}
{% endfor %}
</urlset>
