"""R's caret package, for linear and logistic regression."""

from rlike.caret.confusion import confusionMatrix
from rlike.caret.resampling import createFolds, trainControl
from rlike.caret.training import train

__all__ = ["confusionMatrix", "createFolds", "train", "trainControl"]
