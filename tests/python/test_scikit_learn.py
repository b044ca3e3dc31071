"""OperatorRegressor in scikit-learn's searches and pipelines."""
import pickle

import numpy as np
import pytest
import sklearn
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.validation import check_is_fitted

import oplearn as opl

RANDOM = np.random.default_rng(1)
X, NU = RANDOM.standard_normal((30, 8)), RANDOM.uniform(1, 2, 30)
Y = np.roll(X, 1, axis=1) + NU[:, None]


def test_scikit_learn_searches_over_modes():
    spectrum = np.fft.rfft(RANDOM.standard_normal((12, 32)))
    x = np.fft.irfft(spectrum)
    y = np.fft.irfft(spectrum * (np.arange(17) <= 4)) + 0.3 * RANDOM.standard_normal((12, 32))
    estimator = clone(opl.OperatorRegressor(ridge=1e-9))
    search = GridSearchCV(estimator, {"modes": [1, 4, 15]}, cv=3).fit(x, y)
    assert search.best_params_ == {"modes": 4}
    assert repr(search.best_estimator_) == "OperatorRegressor(modes=4, ridge=1e-09)"
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(search)).predict(x), search.predict(x))


def test_before_a_fit_it_raises_both_libraries_errors():
    estimator = opl.OperatorRegressor()
    for call in estimator.predict, lambda x: estimator.score(x, Y):
        with pytest.raises(NotFittedError, match="call fit") as caught:
            call(X)
        assert isinstance(pickle.loads(pickle.dumps(caught.value)), opl.ArgumentError)
    with pytest.raises(NotFittedError):
        check_is_fitted(estimator)
    check_is_fitted(estimator.fit(X, Y))


def test_it_ends_a_pipeline():
    pipeline = make_pipeline(FunctionTransformer(np.negative), opl.OperatorRegressor(basis="grid", bias=True))
    pipeline.fit(X, Y, operatorregressor__parameters=NU)
    np.testing.assert_allclose(pipeline.predict(X, parameters=NU), Y, atol=1e-9)


@pytest.mark.skipif("enable_metadata_routing" not in sklearn.get_config(), reason="needs scikit-learn 1.4")
def test_metadata_routing_brings_the_parameters_to_every_call():
    with sklearn.config_context(enable_metadata_routing=True):
        estimator = opl.OperatorRegressor(basis="grid", bias=True)
        pipeline = make_pipeline(FunctionTransformer(np.negative), estimator)
        assert pipeline.fit(X, Y).score(X, Y) < -0.05
        search = GridSearchCV(pipeline, {"operatorregressor__ridge": [0, 1]}, cv=3, error_score="raise")
        assert search.fit(X, Y, parameters=NU).best_score_ > -1e-9
        estimator.set_fit_request(parameters="nu").set_score_request(parameters="nu")
        assert cross_val_score(pipeline, X, Y, params={"nu": NU}, cv=3, error_score="raise").min() > -1e-9


def test_the_score_weighs_samples():
    estimator, weights = opl.OperatorRegressor().fit(X, Y), np.arange(30) < 10
    assert estimator.score(X, Y, sample_weight=weights) == pytest.approx(estimator.score(X[:10], Y[:10]))
    runs = RANDOM.standard_normal((4, 5, 8))
    stepper = opl.OperatorRegressor(layout="nsx").fit(runs)
    assert stepper.score(runs, sample_weight=[0, 2, 0, 0]) == pytest.approx(stepper.score(runs[1:2]))


def test_one_that_was_pickled_without_todays_options_still_works():
    estimator = opl.OperatorRegressor(modes=2).fit(X, Y)
    del estimator.progress, estimator.kernel
    restored = pickle.loads(pickle.dumps(estimator))
    np.testing.assert_array_equal(restored.predict(X), clone(restored).fit(X, Y).predict(X))
