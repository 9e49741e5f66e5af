"""300 predictions of a fair model, from which tests make files."""

import numpy as np
import pandas as pd

RANDOM = np.random.default_rng(0)
ROWS = np.arange(300)
TRUE = (RANDOM.random(300) < 0.3).astype(int)
SCORE = (1 / (1 + np.exp(-2 * (RANDOM.normal(size=300) + 2 * TRUE - 1.3)))).round(4)
PRED = (SCORE >= 0.5).astype(int)
RIGHT = (PRED == TRUE).astype(int)
SHUFFLED = RANDOM.permutation(300)
NOISE = RANDOM.integers(0, 2, 300)


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)
