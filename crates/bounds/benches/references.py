"""Evaluates the data bounds straight from their formulas, at 40 digits, for the values in tests/it/learner.rs."""

from collections.abc import Callable

from mpmath import binomial, ceil, e, floor, log, mp, mpf, sqrt

mp.dps = 40
M, DELTA, RATIO = 1000, mpf("0.05"), mpf("1.15")
POSTERIOR = [mpf(1) / 2, mpf(1) / 4, mpf(1) / 8, mpf(1) / 8]
KL = sum(mass * log(mass * 5) for mass in POSTERIOR)
Column = list[mpf]


def last_true(holds: Callable[[mpf], bool], inside: mpf, outside: mpf) -> mpf:
    for _ in range(70):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside


def klinv(q: mpf, cost: mpf, towards: int = 1) -> mpf:
    budget = (cost + log(2 * sqrt(M) / DELTA)) / M
    return last_true(lambda p: q * log(q / p) + (1 - q) * log((1 - q) / (1 - p)) <= budget, q, mpf(towards))


def columns(scale: Callable[[int, int], mpf]) -> list[Column]:
    return [[scale((x * x * (h + 3) + x * 7 + h * 31) % 101, h) for x in range(M)] for h in range(len(POSTERIOR))]


def gibbs(losses: list[Column], statistic: Callable[[Column], mpf]) -> mpf:
    return sum(mass * statistic(column) for mass, column in zip(POSTERIOR, losses))


def mean(column: Column) -> mpf:
    return sum(column) / M


def occam(column: Column) -> mpf:
    terms = [(k, binomial(M, k)) for k in range(int(sum(column)) + 1)]
    return last_true(lambda p: sum(ways * p**k * (1 - p) ** (M - k) for k, ways in terms) >= DELTA / 5, mpf(0), mpf(1))


def zero_one_bounds() -> dict[str, mpf]:
    losses = columns(lambda number, h: mpf(number < 10 + h))
    erring = [gibbs(losses, lambda column: column[x]) for x in range(M)]
    most_risk = klinv(mean(erring), KL + log(2))
    least_disagreement = klinv(mean([2 * w * (1 - w) for w in erring]), 2 * KL + log(2), towards=0)
    return {
        "Occam": gibbs(losses, occam),
        "FirstOrder": 2 * klinv(mean(erring), KL),
        "Tandem": 4 * klinv(mean([w * w for w in erring]), 2 * KL),
        "CBound": 1 - (1 - 2 * most_risk) ** 2 / (1 - 2 * least_disagreement),
    }


def empirical_bernstein(losses: list[Column]) -> mpf:
    variance = gibbs(losses, lambda column: (sum(x * x for x in column) - M * mean(column) ** 2) / (M - 1))
    variance_grid = ceil(log(sqrt((M - 1) / log(2 / DELTA) + 1) / 2 + mpf(1) / 2) / log(RATIO))
    rate = (KL + log(2 * variance_grid / DELTA)) / (M - 1)
    variance += (1 + RATIO) * sqrt(variance * rate / 2) + 2 * RATIO * rate
    risk_grid = ceil(log(sqrt((e - 2) * M / (4 * log(2 / DELTA)))) / log(RATIO)) + 1
    return gibbs(losses, mean) + (1 + RATIO) * sqrt((e - 2) * variance * (KL + log(2 * risk_grid / DELTA)) / M)


def graded_bounds() -> dict[str, mpf]:
    losses = columns(lambda number, h: mpf(["1", "0.3", "0.3", "0.1", "0", "0"][min(number // (4 + h), 5)]))
    risk, square = gibbs(losses, mean), gibbs(losses, lambda column: mean([x * x for x in column]))
    levels = [mpf(level) for level in ["0", "0.1", "0.3", "1"]]
    grid = int(ceil(log(sqrt(M / log(1 / DELTA)) / 2, 2)))
    return {
        "Maurer": klinv(risk, KL),
        "SplitKl": sum(
            (high - low) * klinv(gibbs(losses, lambda column: mean([mpf(x >= high) for x in column])), KL + log(3))
            for low, high in zip(levels, levels[1:])
        ),
        "EmpiricalBernstein": empirical_bernstein(losses),
        "UnexpectedBernstein": min(
            risk + (-g - log(1 - g)) / g * square + (KL + log(grid / DELTA)) / (g * M)
            for g in (mpf(2) ** -i for i in range(1, grid + 1))
        ),
    }


for bounds in (zero_one_bounds(), graded_bounds()):
    print(", ".join(f"(Bound::{name}, {float(floor(value * 10**12) / 10**12)})" for name, value in bounds.items()))
