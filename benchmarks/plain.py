"""The plain build: the playground as it would be written with scikit-learn alone.

It is the baseline of every benchmark and the oracle of the tests. Where scikit-learn has no
estimator for a method, a short one is put together from its parts.
"""

import warnings
from copy import copy
from functools import partial

import numpy as np
from scipy.optimize import nnls
from scipy.special import expit, huber, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.ensemble import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingClassifier,
    BaggingRegressor,
    ExtraTreesClassifier,
    ExtraTreesRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.validation import has_fit_parameter

from ensemble_playground.data.generators import GENERATORS

FRESH_POINTS = 10_000
LOSS_NAMES = {
    "log": "log_loss", "exponential": "exponential", "squared": "squared_error", "absolute": "absolute_error",
    "huber": "huber",
}  # fmt: skip
LOGISTIC_TAKES_ALPHA = "alpha" in LogisticRegression().get_params()  # from scikit-learn 1.10, for C


def plain_scores(model, x, classes):
    """A row for each point: the class shares (of two, only the second's), or the predicted number."""
    if not classes:
        return model.predict(x)[:, None]
    shares = np.zeros((len(x), classes))
    shares[:, model.classes_.astype(int)] = model.predict_proba(x)
    return shares[:, 1:] if classes == 2 else shares


def as_shares(scores):
    return np.hstack([1 - scores, scores]) if scores.shape[1] == 1 else scores


def as_targets(y, classes):
    return np.eye(classes)[y.astype(int)] if classes > 2 else y[:, None].astype(float)


def plain_error(scores, y, classes):
    return float(np.mean(as_shares(scores).argmax(axis=1) != y if classes else (scores[:, 0] - y) ** 2))


def hard_vote(scores, classes):
    return as_targets(as_shares(scores).argmax(axis=1), classes)


class ScoredSVC(SVC):
    def predict_proba(self, x):
        decision = 2 * self.decision_function(x)
        return as_shares(expit(decision)[:, None]) if decision.ndim == 1 else softmax(decision, axis=1)


class KernelRidgeClassifier(ClassifierMixin, BaseEstimator):
    """Kernel ridge on one-hot answers, centred so that it favours no class far from the data."""

    def __init__(self, alpha, gamma, classes):
        self.alpha, self.gamma, self.classes = alpha, gamma, classes

    def fit(self, x, y, sample_weight=None):
        self.classes_ = np.arange(self.classes)
        self.ridge_ = KernelRidge(alpha=self.alpha, kernel="rbf", gamma=self.gamma)
        self.ridge_.fit(x, as_targets(y, self.classes) - 1 / self.classes, sample_weight)
        return self

    def predict_proba(self, x):
        return as_shares(self.ridge_.predict(x) + 1 / self.classes)

    def predict(self, x):
        return self.predict_proba(x).argmax(axis=1)


def _tree_options(panel, classes):
    options = {"max_depth": panel.depth, "min_samples_leaf": panel.leaf_size, "ccp_alpha": panel.pruning}
    return options | ({"criterion": panel.criterion} if classes else {})


def plain_learner(panel, classes):
    match panel.learner:
        case "tree" | "stump":
            tree = DecisionTreeClassifier if classes else DecisionTreeRegressor
            options = _tree_options(panel, classes) | ({"max_depth": 1} if panel.learner == "stump" else {})
            return tree(random_state=panel.model_seed, **options)
        case "linear":
            penalty = {"alpha": 1 / panel.c} if LOGISTIC_TAKES_ALPHA else {"C": panel.c}
            return LogisticRegression(**penalty) if classes else LinearRegression()
        case "neighbours":
            return (KNeighborsClassifier if classes else KNeighborsRegressor)(panel.neighbours)
        case "svm":
            return (ScoredSVC if classes else SVR)(C=panel.c, gamma=panel.gamma or "scale")
        case "kernel_ridge" if classes:
            return KernelRidgeClassifier(panel.alpha, panel.gamma, classes)
        case "kernel_ridge":
            return KernelRidge(alpha=panel.alpha, kernel="rbf", gamma=panel.gamma)
        case "mlp":
            network = MLPClassifier if classes else MLPRegressor
            return network(
                hidden_layer_sizes=(panel.hidden_units,), solver="lbfgs", random_state=panel.model_seed
            )
        case "bayes":
            return GaussianNB()
    raise ValueError(f"no plain learner for {panel.learner}")


FORESTS = {"forest": "best", "extra_trees": "random"}  # with their splitters


def _max_features(panel, classes):
    return panel.features or ("sqrt" if classes else 1 / 3)


def plain_bagging(panel, classes):
    """Bagging, a forest or extra trees, with a soft vote."""
    if panel.method == "extra_trees":
        return (ExtraTreesClassifier if classes else ExtraTreesRegressor)(
            panel.trees, max_features=_max_features(panel, classes), random_state=panel.model_seed,
            **_tree_options(panel, classes),
        )  # fmt: skip
    bootstrap = panel.sampling == "bootstrap"
    share = {"bootstrap": panel.sample_share, "subsample": panel.sample_share or 0.5}.get(panel.sampling)
    shared = {"n_estimators": panel.trees, "bootstrap": bootstrap, "random_state": panel.model_seed}
    if panel.method == "forest":
        forest = RandomForestClassifier if classes else RandomForestRegressor
        return forest(
            max_features=_max_features(panel, classes),
            max_samples=share,
            **_tree_options(panel, classes),
            **shared,
        )
    bagging = BaggingClassifier if classes else BaggingRegressor
    return bagging(plain_learner(panel, classes), max_samples=share or 1.0, **shared)


def _bagged_learner(panel, classes):
    if panel.method in FORESTS:
        return plain_learner(panel.for_member("tree"), classes).set_params(
            max_features=_max_features(panel, classes), splitter=FORESTS[panel.method]
        )
    return plain_learner(panel, classes)


def _bagged_members(panel, classes, rows):
    """Each member of a bagging run, unfitted, with how often it draws each row."""
    seeds = np.random.RandomState(panel.model_seed).randint(2**31 - 1, size=panel.trees)
    deck = np.random.RandomState(panel.model_seed).permutation(rows)
    members = []
    for index, seed in enumerate(seeds):
        random = np.random.RandomState(seed)
        match panel.sampling:
            case "bootstrap":
                drawn = random.randint(rows, size=int(rows * (panel.sample_share or 1)))
            case "subsample":
                drawn = random.permutation(rows)[: int(rows * (panel.sample_share or 0.5))]
            case "disjoint":
                drawn = deck[index :: panel.trees]
            case _:
                drawn = deck
        learner = _bagged_learner(panel, classes)
        if "random_state" in learner.get_params():
            own_seed = seed if panel.method in FORESTS else np.random.RandomState(seed).randint(2**31 - 1)
            learner.set_params(random_state=own_seed)
        members.append((learner, np.bincount(drawn, minlength=rows)))
    return members


def _fit_on_counts(learner, x, y, counts):
    if (counts == 1).all():
        return clone(learner).fit(x, y)
    if has_fit_parameter(learner, "sample_weight"):
        return clone(learner).fit(x, y, sample_weight=counts)
    return clone(learner).fit(x.repeat(counts, axis=0), y.repeat(counts))


class Assembled:
    """An estimator whose answer is made from its members' scores by `merge`."""

    def __init__(self, panel, classes):
        self.panel, self.classes, self.classes_ = panel, classes, np.arange(classes)

    def member_scores(self, members, x):
        return np.stack([plain_scores(member, x, self.classes) for member in members])

    def merge(self, scores):
        if self.classes and self.panel.vote == "hard":
            scores = [hard_vote(score, self.classes) for score in scores]
        return np.mean(scores, axis=0)

    def predict_proba(self, x):
        return as_shares(self.merge(self.member_scores(self.members_, x)))

    def predict(self, x):
        return self.predict_proba(x).argmax(axis=1) if self.classes else self.predict_proba(x)[:, 1]


class Vote(Assembled):
    """Bagging with what scikit-learn's lacks: a hard vote, disjoint parts, or a subsampled forest."""

    def fit(self, x, y):
        members = _bagged_members(self.panel, self.classes, len(y))
        self.members_ = [_fit_on_counts(learner, x, y, counts) for learner, counts in members]
        return self


class Combination(Assembled):
    """Members whose held-out scores choose among them and teach a combiner."""

    def _combination(self, rows):
        if self.panel.member_source == "bagging":
            return _bagged_members(self.panel, self.classes, rows)
        members = [self.panel.for_member(spec) for spec in self.panel.members]
        usable = [member for member in members if self.classes or member.learner != "bayes"]
        return [(plain_model(member, self.classes), np.ones(rows, int)) for member in usable]

    def _hold_out(self, fit, x, y):
        """The members that predict, the held-out scores, and the answers that go with those."""
        rows = np.arange(len(y))
        if self.panel.weights_from == "training":
            members = fit(rows)
            return members, self.member_scores(members, x), y
        if self.panel.weights_from == "folds":
            folds = list((StratifiedKFold if self.classes else KFold)(5).split(x, y))
            scores = np.hstack([self.member_scores(fit(rest), x[held]) for rest, held in folds])
            return fit(rows), scores[:, np.concatenate([held for _, held in folds]).argsort()], y
        rest, held = np.split(rows, [len(y) - len(y) // 3])
        members = fit(rest)
        scores = self.member_scores(members, x[held])
        return fit(rows) if self.panel.weights_from == "holdout_refit" else members, scores, y[held]

    def fit(self, x, y):
        unfitted = self._combination(len(y))

        def fit(rows):
            return [_fit_on_counts(learner, x[rows], y[rows], counts[rows]) for learner, counts in unfitted]

        if self.panel.method == "blending" and self.panel.blend == "uniform" and not self.panel.keep:
            self.members_ = fit(np.arange(len(y)))
            return self
        members, scores, answers = self._hold_out(fit, x, y)
        errors = [plain_error(score, answers, self.classes) for score in scores]
        self.kept_ = np.sort(np.argsort(errors, kind="stable")[: self.panel.keep])
        self.members_ = [members[index] for index in self.kept_]
        self.learn(scores[self.kept_], answers)
        return self

    def learn(self, scores, y):
        """A uniform blend has nothing to learn."""


class LinearBlend(Combination):
    def learn(self, scores, y):
        # Centring each class apart gives each an intercept of its own, under shared weights.
        targets, panel = as_targets(y, self.classes), self.panel
        centres, mean = scores.mean(axis=1) * panel.intercept, targets.mean(axis=0) * panel.intercept
        inputs, wanted = (scores - centres[:, None]).reshape(len(scores), -1).T, (targets - mean).ravel()
        if panel.non_negative:
            penalty = np.sqrt(panel.l2) * np.eye(len(scores))
            self.weights_ = nnls(np.vstack([inputs, penalty]), np.pad(wanted, (0, len(scores))))[0]
        else:
            self.weights_ = Ridge(panel.l2, fit_intercept=False).fit(inputs, wanted).coef_
        self.intercept_ = mean - self.weights_ @ centres

    def merge(self, scores):
        return np.tensordot(self.weights_, scores, 1) + self.intercept_


class Stack(Combination):
    def learn(self, scores, y):
        combiner = self.panel.for_member(self.panel.combiner)
        self.combiner_ = plain_learner(combiner, self.classes)
        if combiner.learner in ("neighbours", "svm", "kernel_ridge", "mlp"):
            self.combiner_ = make_pipeline(StandardScaler(), self.combiner_)
        self.combiner_.fit(np.hstack(scores), y)

    def merge(self, scores):
        return plain_scores(self.combiner_, np.hstack(scores), self.classes)


class EarlyStopped:
    """Boosting on four fifths of the rows, cut off at the round that does best on the rest."""

    def __init__(self, model, classes):
        self.model, self.classes = model, classes

    def losses(self, x, y):
        """After each round: gradient boosting's own loss, or AdaBoost's error."""
        loss = getattr(self.model, "loss", "error" if self.classes else "squared_error")
        if loss == "log_loss":
            columns = np.searchsorted(self.model.classes_, y)
            return [-np.log(p[np.arange(len(y)), columns]).mean() for p in self.model.staged_predict_proba(x)]
        if loss == "exponential":
            return [np.exp((1 - 2 * y) * f[:, 0]).mean() for f in self.model.staged_decision_function(x)]
        each = {
            "error": lambda miss: miss != 0,
            "squared_error": np.square,
            "absolute_error": np.abs,
            "huber": lambda miss: huber(self.delta_, miss),
        }["squared_error" if loss == "linear" else loss]
        return [each(y - answers).mean() for answers in self.model.staged_predict(x)]

    def fit(self, x, y):
        rows = len(y) - len(y) // 5
        self.model.fit(x[:rows], y[:rows])
        self.delta_ = np.quantile(np.abs(y[:rows] - np.median(y[:rows])), 0.9, method="inverted_cdf")
        self.classes_ = getattr(self.model, "classes_", None)
        self.round_ = int(np.argmin(self.losses(x[rows:], y[rows:]))) + 1
        self.kept_ = copy(self.model)
        for name in vars(self.model).keys() & {"estimators_", "estimator_weights_"}:
            setattr(self.kept_, name, getattr(self.model, name)[: self.round_])
        return self

    def predict(self, x):
        return self.kept_.predict(x)

    def predict_proba(self, x):
        return self.kept_.predict_proba(x)


def plain_model(panel, classes):
    """The unfitted estimator for a panel. `classes` is 0 for regression."""
    boosting = {"n_estimators": panel.trees, "random_state": panel.model_seed}
    match panel.method:
        case "tree":
            return plain_learner(panel.for_member("tree"), classes)
        case "single":
            return plain_learner(panel, classes)
        case "bagging" | "forest" if panel.sampling == "disjoint" or (classes and panel.vote == "hard"):
            return Vote(panel, classes)
        case "forest" if panel.sampling == "subsample":
            return Vote(panel, classes)
        case "extra_trees" if classes and panel.vote == "hard":
            return Vote(panel.model_copy(update={"sampling": "none"}), classes)
        case "bagging" | "forest" | "extra_trees":
            return plain_bagging(panel, classes)
        case "blending":
            return (LinearBlend if panel.blend == "linear" else Combination)(panel, classes)
        case "stacking":
            return Stack(panel, classes)
        case "adaboost":
            adaboost = partial(AdaBoostClassifier, DecisionTreeClassifier(max_depth=panel.depth or 1))
            if not classes:
                adaboost = partial(AdaBoostRegressor, DecisionTreeRegressor(max_depth=panel.depth or 3))
            model = adaboost(learning_rate=panel.learning_rate or 1.0, **boosting)
            return EarlyStopped(model, classes) if panel.early_stopping else model
        case "gradient_boosting":
            gradient = GradientBoostingClassifier if classes else GradientBoostingRegressor
            model = gradient(max_depth=panel.depth or 3, learning_rate=panel.learning_rate or 0.1, **boosting)
            model.set_params(subsample=panel.sample_share or 1.0, loss=LOSS_NAMES.get(panel.loss, model.loss))
            return EarlyStopped(model, classes) if panel.early_stopping else model
    raise ValueError(f"no plain model for {panel.method}")


def _turned(x, settings):
    centre, angle = GENERATORS[settings.dataset].frame(settings.noise).centre, np.radians(settings.rotation)
    matrix = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    return np.hstack([(x[:, :2] - centre) @ matrix + centre, x[:, 2:]])


def _with_useless(x, settings):
    """Noise of the same kind as the playground's, but not the same draws."""
    random = np.random.RandomState([settings.seed, len(x)])
    return np.hstack([x, random.normal(size=(len(x), settings.useless))])


def _corrupted(y, classes, settings):
    random = np.random.RandomState([settings.seed, 4])
    chosen = random.permutation(len(y)).argsort() < round(
        len(y) * (settings.label_noise if classes else settings.outliers)
    )
    if classes:
        return (y + chosen * random.randint(1, classes, len(y))) % classes
    return y + chosen * random.choice([-1, 1], len(y)) * random.uniform(3, 5, len(y)) * y.std()


def plain_data(settings):
    """The number of classes, and (x, y) for the training, test and fresh points."""
    generator = GENERATORS[settings.dataset]
    classes = generator.classes(settings.classes)
    x, y = generator.draw(np.random.RandomState(settings.seed), settings.n, settings.noise, classes)
    fresh = generator.draw(np.random.RandomState([settings.seed, 1]), FRESH_POINTS, settings.noise, classes)
    if settings.rotation:
        x, fresh = _turned(x, settings), (_turned(fresh[0], settings), fresh[1])
    if settings.useless:
        x, fresh = _with_useless(x, settings), (_with_useless(fresh[0], settings), fresh[1])
    x_train, x_test, y_train, y_test = train_test_split(
        x, y, test_size=settings.test_size, random_state=settings.split_seed
    )
    if settings.label_noise or settings.outliers:
        y_train = _corrupted(y_train, classes, settings)
    return classes, {"train": (x_train, y_train), "test": (x_test, y_test), "fresh": fresh}


def plain_grid(settings):
    """The values along each axis, and a row for each cell. Any other features are held at mid-range."""
    generator = GENERATORS[settings.dataset]
    frame = generator.frame(settings.noise)
    ends = [(frame.left, frame.right), (frame.bottom, frame.top)][: generator.features]
    axes = [np.linspace(low, high, settings.resolution) for low, high in ends]
    held = [np.mean(ends[-1])] * (generator.features - len(axes)) + [0] * settings.useless
    cells = np.column_stack([values.ravel() for values in np.meshgrid(*axes)])
    return axes, np.hstack([cells, np.tile(held, (len(cells), 1))])


def _fit_with_out_of_bag(model, x, y, classes):
    """Fit, and return the out-of-bag error if scikit-learn offers one."""
    if not getattr(model, "bootstrap", False):
        model.fit(x, y)
        return None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # few members leave some rows in every bag
        model.set_params(oob_score=True).fit(x, y)
    return 1 - model.oob_score_ if classes else float(np.mean((model.oob_prediction_ - y) ** 2))


def plain_compare(settings):
    """The result for generated data."""
    return plain_result(settings, *plain_data(settings), *plain_grid(settings))


def plain_result(settings, classes, parts, axes, cells):
    """As lists. A grid holds shares, winners or predicted numbers."""
    panels = []
    for place, method in enumerate(settings.panels, 1):
        model = plain_model(settings.panel(place), classes)
        errors = {"oob": _fit_with_out_of_bag(model, *parts["train"], classes)}
        for part, (x, y) in parts.items():
            errors[part] = plain_error(plain_scores(model, x, classes), y, classes)
        scores = plain_scores(model, cells, classes)
        grid = scores.argmax(axis=1) if classes > 2 else scores.round(3)
        shape = [settings.resolution] * len(axes)
        panels.append({"method": method, "error": errors, "grid": grid.reshape(shape).tolist()})
    points = {
        part: {"x": parts[part][0].tolist(), "y": parts[part][1].tolist()} for part in ("train", "test")
    }
    return {"axes": [axis.tolist() for axis in axes], **points, "panels": panels}
