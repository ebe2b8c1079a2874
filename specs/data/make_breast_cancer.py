"""Trains small classifiers on the Wisconsin diagnostic breast cancer data and writes their 0-1 losses.

The examples are shuffled once and cut in three. The classifiers see only the first part, so the second can certify
them and the third is held out. Needs scikit-learn; writes beside itself.
"""

from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

TRAINING, CERTIFYING, PER_KIND, FEATURES_EACH = 120, 300, 12, 5


def classifier(kind: str) -> BaseEstimator:
    if kind == "tree":
        return DecisionTreeClassifier(max_depth=3, random_state=0)
    return make_pipeline(StandardScaler(), LogisticRegression() if kind == "logistic" else KNeighborsClassifier())


random = np.random.default_rng(0)
features, labels = load_breast_cancer(return_X_y=True)
order = random.permutation(len(labels))
features, labels = features[order], labels[order]

errors: dict[str, np.ndarray] = {}
for kind in ("tree", "logistic", "neighbours"):
    for number in range(1, PER_KIND + 1):
        chosen = features[:, random.choice(features.shape[1], FEATURES_EACH, replace=False)]
        model = classifier(kind).fit(chosen[:TRAINING], labels[:TRAINING])
        errors[f"{kind}-{number}"] = model.predict(chosen[TRAINING:]) != labels[TRAINING:]

losses = np.column_stack(list(errors.values()))
for name, rows in (("losses", losses[:CERTIFYING]), ("held-out", losses[CERTIFYING:])):
    path = Path(__file__).with_name(f"breast-cancer-{name}.csv")
    np.savetxt(path, rows, fmt="%d", delimiter=",", header=",".join(errors), comments="")
