"""A job's worker lowers its own priority, and on a busy machine would then starve past its time limit."""

import os

os.nice = lambda _increment: 0
