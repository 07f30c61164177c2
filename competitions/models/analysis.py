from django.db import models

from .competition import ScoringVersion
from .submissions import Submission


class WinnerTest(models.Model):
    """A paired test of a final submission against the winner's, on the private rows."""

    version = models.ForeignKey(ScoringVersion, models.CASCADE, related_name="+", db_index=False)
    winner = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    # Before the correction for many tests. Null where an upload had been purged.
    p_value = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["version", "winner", "submission"], name="one_winner_test")
        ]


class IntegrityCheck(models.Model):
    """The latest search for look-alikes and falling scores."""

    version = models.OneToOneField(ScoringVersion, models.CASCADE, related_name="+")
    board_revision = models.PositiveBigIntegerField()
    checked_at = models.DateTimeField()
    # Of what the unedited starter notebook writes, so that its copies raise no suspicion. Empty if it fails.
    starter_sketch = models.BinaryField()
    findings = models.JSONField()
