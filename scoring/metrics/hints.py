"""Plain advice on common mistakes. It reads only what the report shows, so it gives nothing more away."""

from collections.abc import Mapping

from scoring.messages import Message, gettext_noop
from scoring.metrics.reports import Report

WRONG_WAY_AUC = 0.4
HIGH_ACCURACY = 0.8

TEXTS = {
    "constant": gettext_noop(
        "Every row seems to have the same prediction, which cannot rank anyone. "
        "Fill the column with your model's probabilities."
    ),
    "hard_labels": gettext_noop(
        "These predictions look like hard 0 and 1 labels, which lose AUC and lift because most rows tie. "
        "Send probabilities: in scikit-learn, predict_proba(X)[:, 1] in place of predict(X)."
    ),
    "wrong_way": gettext_noop(
        "An AUC well under 0.5 means that the order is upside down. You may have sent the probability of "
        "the negative class: in scikit-learn, take column 1 of predict_proba, not column 0."
    ),
    "empty_accuracy": gettext_noop(
        "Accuracy is high, yet no positive row was found. When positives are rare, answering no every time "
        "is nearly always right: judge the model by recall, lift and AUC."
    ),
    "nobody_flagged": gettext_noop(
        "No prediction is above the threshold, so nobody is flagged and precision, recall and F1 are 0. "
        "Class weights or rescaled probabilities move rows over it without spoiling their order."
    ),
    "everybody_flagged": gettext_noop(
        "Every prediction is above the threshold, so everybody is flagged. "
        "Check that the column holds probabilities of the positive class."
    ),
}


def hints(metrics: Mapping[str, float], report: Report) -> list[Message]:
    """`metrics` are the numbers as shown, already rounded."""
    auc, cells = metrics["roc_auc"], report["confusion"]
    means = [mean for mean, _ in report["calibration"]]
    constant = auc == 0.5 and metrics["ks"] == 0
    # With two values the ROC curve has one corner, which makes AUC equal to balanced accuracy.
    two_valued = abs(auc - metrics["balanced_accuracy"]) < 2e-4 and sum(0 < mean < 1 for mean in means) <= 1
    applies = {
        "constant": constant,
        "hard_labels": two_valued and not constant and auc < 1,
        "wrong_way": auc < WRONG_WAY_AUC,
        "empty_accuracy": cells["tp"] == 0 and metrics["accuracy"] >= HIGH_ACCURACY,
        "nobody_flagged": cells["tp"] + cells["fp"] == 0,
        "everybody_flagged": cells["tn"] + cells["fn"] == 0,
    }
    return [Message(code, text) for code, text in TEXTS.items() if applies[code]]
