"""The search index of one language, as a script, which a page on disk may load where it may not fetch."""

import json
from urllib.parse import quote

from fourfold.emit.draft import Draft
from fourfold.language.voice import Voice


def search_index(drafts: list[Draft], voice: Voice) -> bytes:
    index = {
        "pages": [[quote(f"{draft.source.address}.html"), draft.title, draft.passages] for draft in drafts],
        "names": [
            names
            for names in (*voice.metric_names().values(), *(term for draft in drafts for term in draft.terms))
            if len(names) > 1
        ],
    }
    return f"window.fourfoldIndex={json.dumps(index, ensure_ascii=False, separators=(',', ':'))}\n".encode()
