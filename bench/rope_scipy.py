"""The peer of bench/model.ts: solve a rope with brentq, then evaluate 101 points with ellipj."""
import json
import math
import statistics
import timeit

import numpy as np
from scipy.optimize import brentq
from scipy.special import ellipe, ellipj, ellipk

LENGTH = 3.2
DISTANCES = np.linspace(1.0, 1.6, 1000).tolist()
QUARTERS = np.linspace(0, 2, 101)


def radii(distance):
    m = brentq(lambda m: 2 * ellipe(m) / ((1 - m) * ellipk(m)) - 1 - LENGTH / distance, 1e-12, 1 - 1e-12, xtol=1e-14)
    quarter = ellipk(m)
    return distance * math.sqrt(m) / ((1 - m) * quarter) * ellipj(quarter * QUARTERS, m)[0]


times = timeit.repeat(lambda: [radii(distance) for distance in DISTANCES], number=1, repeat=9)
print(json.dumps({"seconds": statistics.median(times) / len(DISTANCES), "radii": radii(1.6).tolist()}))
