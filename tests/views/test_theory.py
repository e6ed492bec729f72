import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from ensemble_playground.analysis.theory.boosting import weak_to_strong
from ensemble_playground.analysis.theory.bootstrap import bootstrap
from ensemble_playground.analysis.theory.jury import hoeffding_bound, jury, majority_accuracy, real_jury
from ensemble_playground.analysis.theory.settings import TheorySettings


def test_the_textbook_jury(client):
    answer = client.get("api/jury?voters=11&accuracy=0.6").json()
    assert (round(answer["majority_accuracy"], 4), round(answer["hoeffding_bound"], 3)) == (0.7535, 0.803)
    assert client.get("api/jury?accuracy=1.5").json()["detail"][0]["setting"] == "accuracy"


@given(st.integers(1, 200), st.floats(0, 1))
def test_the_majority_is_the_binomial_sum_with_half_of_a_tie(voters, accuracy):
    chances = [math.comb(voters, k) * accuracy**k * (1 - accuracy) ** (voters - k) for k in range(voters + 1)]
    expected = sum(chance * (np.sign(2 * k - voters) + 1) / 2 for k, chance in enumerate(chances))
    assert majority_accuracy(voters, accuracy) == pytest.approx(expected, abs=1e-9)
    bound = hoeffding_bound(voters, accuracy)
    assert bound is None if accuracy <= 0.5 else 1 - expected <= bound + 1e-12


@pytest.mark.parametrize(
    ("voters", "accuracy", "correlation"), [(11, 0.6, 0.3), (3, 0.4, 0.05), (1001, 0.7, 0.95)]
)
def test_correlated_voters_match_adaptive_quadrature(voters, accuracy, correlation):
    def integrand(mood):
        each = stats.norm.cdf(stats.norm.ppf(accuracy), correlation**0.5 * mood, (1 - correlation) ** 0.5)
        return stats.binom.sf(voters // 2, voters, each) * stats.norm.pdf(mood)

    expected = integrate.quad(integrand, -9, 9, limit=300)[0]
    assert majority_accuracy(voters, accuracy, correlation) == pytest.approx(expected, abs=1e-5)
    assert hoeffding_bound(voters, accuracy, correlation) is None


@pytest.mark.parametrize(
    "values", [{}, {"voters": 2}, {"correlation": 0.3}, {"accuracy": 0}, {"accuracy": 1, "correlation": 0.5}]
)
def test_the_simulation_agrees_with_the_exact_figure(values):
    answer = jury(TheorySettings(**values))
    assert answer["simulated_accuracy"] == pytest.approx(answer["majority_accuracy"], abs=0.02)


def test_correlation_caps_the_jury():
    assert jury(TheorySettings(correlation=0.3))["limit"] == pytest.approx(0.678, abs=5e-4)


def test_a_real_jury_falls_short_of_the_ideal():
    answer = real_jury(TheorySettings())
    assert answer["member_accuracy"] < answer["measured"][-1] < 0.9 < 0.999 < answer["independent"][-1]


def test_the_bootstrap_matches_its_closed_forms():
    answer = bootstrap(TheorySettings(size=420))
    assert answer["left_out"] == pytest.approx(0.3674, abs=5e-5)
    assert answer["measured_left_out"] == pytest.approx(answer["left_out"], abs=0.002)
    assert answer["left_out_curve"]["shares"][-1] == pytest.approx(1 / math.e, abs=2e-4)
    assert answer["bootstrap_error"] == pytest.approx(np.std(answer["sample"]) / math.sqrt(420), rel=0.05)
    assert answer["means"]["true_density"] == pytest.approx(
        stats.norm.pdf(answer["means"]["shifts"], 0, 420**-0.5)
    )


@pytest.mark.parametrize("noise", [0, 0.15, 0.5])
def test_adaboost_stays_under_its_bounds(noise):
    answer = weak_to_strong(TheorySettings(ring_noise=noise, rounds=120))
    train, bound, loose = (np.array(answer[key]) for key in ("train", "bound", "loose_bound"))
    assert (train <= bound).all()
    assert (bound <= loose).all()
    assert (np.diff(bound) < 0).all()
