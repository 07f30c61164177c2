"""How much work is waiting, and for how long. The database is the record, so the broker is not asked."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from competitions.models import Job, Submission

QUEUES = [Submission.queue, *Job.Queue.values]


@dataclass
class QueueState:
    waiting: int = 0
    running: int = 0
    oldest_wait_seconds: float = 0


def queue_states() -> dict[str, QueueState]:
    states = {queue: QueueState() for queue in QUEUES}
    now = timezone.now()
    uploads = [
        (Submission.queue, *row) for row in _unfinished(Submission).values_list("status", "created_at")
    ]
    for queue, status, arrived in [*uploads, *_unfinished(Job).values_list("queue", "status", "created_at")]:
        state = states[queue]
        if status == Submission.QUEUED:
            state.waiting += 1
            state.oldest_wait_seconds = max(state.oldest_wait_seconds, (now - arrived).total_seconds())
        else:
            state.running += 1
    return states


def _unfinished(model: type[Submission | Job]) -> QuerySet:
    return model.objects.filter(due_at__isnull=False)
