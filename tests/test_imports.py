"""Putting off part of a library must save its import, and change nothing else."""

import subprocess
import sys

import pytest

USES = {
    "bs4.dammit": ("soupsieve", "import bs4; assert bs4.BeautifulSoup('<p>a</p>', 'html.parser').select('p')"),
    "matplotlib": ("matplotlib.cm", "import matplotlib; assert matplotlib.colormaps['gray'](0) == (0, 0, 0, 1)"),
    "scipy.sparse": ("numpy.testing.overrides", "from numpy.testing import assert_equal; assert_equal([1], [1])"),
    "matplotlib.backend_bases": ("matplotlib.widgets", "import matplotlib.pyplot as plt; plt.figure().canvas.draw()"),
    "matplotlib.backends.backend_pdf": (
        "matplotlib.figure",
        "import io, matplotlib.pyplot as plt; plt.title('a'); plt.savefig(io.BytesIO(), format='pdf')",
    ),
    "sklearn.metrics": (
        "scipy.stats",
        "from sklearn.metrics import label_ranking_average_precision_score as f; assert f([[1, 0]], [[1, 2]]) == .5",
    ),
}


@pytest.mark.parametrize("module", USES)
def test_a_deferred_part_is_imported_when_it_is_used(module):
    part, use = USES[module]
    script = f"""
import sys
from fourfold.imports import import_lightly
import_lightly({module!r})
assert {part!r} not in sys.modules and (sys.get_lazy_imports(), sys.get_lazy_imports_filter()) == ("normal", None)
{use}
assert {part!r} in sys.modules"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
