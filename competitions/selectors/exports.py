"""Every submission of a competition as a table, for its organisers."""

from collections.abc import Iterator
from typing import Any

from competitions.models import Competition, PrivateResult, PublicResult

FIELDS = {
    "id": "pk",
    "arrived": "created_at",
    "team": "team__name",
    "username": "user__username",
    "kind": "kind",
    "status": "status",
    "final": "is_final",
    "file": "name",
    "description": "description",
    "threshold": "threshold",
}


def submission_columns(competition: Competition) -> list[str]:
    metric = competition.version.ranking_metric
    return [*FIELDS, f"public_{metric}", f"private_{metric}"]


def submission_rows(competition: Competition) -> Iterator[list[Any]]:
    public, private = (
        dict(model.objects.filter(version=competition.version).values_list("submission", "score"))
        for model in (PublicResult, PrivateResult)
    )
    zone = competition.zone
    for pk, arrived, *rest in competition.submissions.order_by("pk").values_list(*FIELDS.values()):
        yield [pk, arrived.astimezone(zone).isoformat(" ", "seconds"), *rest, public.get(pk), private.get(pk)]
