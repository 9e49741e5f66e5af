"""What is made from Fourfold's own templates, kept beside its bytecode and written only when Python may write that."""

import pickle
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import cast

from fourfold.files import digest
from fourfold.jobs.store import Store


@cache
def _store() -> Store:
    return Store(Path(__file__).parent / "__pycache__", is_read_only=sys.dont_write_bytecode)


def made_once[T](name: str, text: str | bytes, make: Callable[[], T]) -> T:
    """What `make` gives for the text of a built-in file. Each name has one entry, so the folder never grows."""
    store = _store()
    key, version = digest(ascii(name).encode()), store.key(text)
    entry = store.get(key)
    if entry is None or entry.value[0] != version:
        entry = store.put(key, (version, pickle.dumps(make())))  # packed, as another version could not read it
    return cast(T, pickle.loads(entry.value[1]))
