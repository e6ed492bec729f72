"""The base learners. Any of them can stand alone, be bagged, join a blend or combine one."""

from .base import Learner
from .bayes import NaiveBayes
from .kernel_ridge import KernelRidge
from .linear import Linear
from .neighbours import Neighbours
from .svm import SupportVectorMachine
from .tree import Stump, Tree

LEARNERS: dict[str, Learner] = {
    "tree": Tree(),
    "stump": Stump(),
    "linear": Linear(),
    "neighbours": Neighbours(),
    "svm": SupportVectorMachine(),
    "kernel_ridge": KernelRidge(),
    "bayes": NaiveBayes(),
}
