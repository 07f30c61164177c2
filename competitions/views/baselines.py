"""The list of baselines, each one's card, and the starter notebook."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from competitions import access, starter
from competitions.access import Viewer
from competitions.models.baselines import Baseline
from competitions.selectors import baselines, board
from competitions.views.base import competition_view, page
from scoring.baselines.registry import PER_THOUSAND_ROWS
from scoring.metrics import METRICS

# Side by side, these show that a rare-class treatment moves the cut-off and hardly the ranking.
COMPARED = ("roc_auc", "precision", "recall")
DROPPED_SHOWN = 500


@competition_view
def baseline_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = baselines.with_state(viewer.competition.baselines.all()) if viewer.sees_data else []
    scores = _public_scores(viewer)
    places = {team_id: place for place, team_id in enumerate(scores)}
    rows = [
        {
            "baseline": baseline,
            "state": baselines.state(baseline),
            "score": scores.get(baseline.team_id),
            "validated": [_headline(baseline).get(key, {}).get("mean") for key in COMPARED],
        }
        for baseline in sorted(found, key=lambda baseline: places.get(baseline.team_id, len(places)))
    ]
    return page(
        request,
        viewer,
        "baselines/list.html",
        rows=rows,
        compared=[METRICS[key] for key in COMPARED],
        has_treatments=any(not each.is_benchmark and each.recipe.treatment for each in found),
        is_pending=any(baselines.state(baseline).is_pending for baseline in found),
    )


@competition_view
def card(request: HttpRequest, viewer: Viewer, baseline_id: int) -> HttpResponse:
    access.require(viewer.sees_data)
    baseline = get_object_or_404(baselines.with_state(viewer.competition.baselines.all()), pk=baseline_id)
    version, headline = viewer.competition.version, _headline(baseline)
    strongest, dropped = (baseline.description.get(part, []) for part in ("strongest", "dropped"))
    metrics = [
        {"metric": METRICS[key], "per_thousand": key in PER_THOUSAND_ROWS, **headline[key]}
        for key in dict.fromkeys([*version.metric_keys, *METRICS])
        if key in headline
    ]
    return page(
        request,
        viewer,
        "baselines/card.html",
        baseline=baseline,
        state=baselines.state(baseline),
        score=_public_scores(viewer).get(baseline.team_id),
        submission=baselines.submission_of(baseline),
        strongest=[
            feature | {"length": abs(feature["strength"] / strongest[0]["strength"])} for feature in strongest
        ],
        dropped=dropped[:DROPPED_SHOWN],
        dropped_unshown=len(dropped[DROPPED_SHOWN:]),
        shown_metrics=[row for row in metrics if row["metric"].key in version.metric_keys],
        other_metrics=[row for row in metrics if row["metric"].key not in version.metric_keys],
        curve=_learning_curve(baseline, version.ranking_metric) if headline else None,
    )


@competition_view
def notebook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require(viewer.sees_data)
    name = f"{viewer.competition.slug}-starter.ipynb"
    return JsonResponse(
        starter.notebook(viewer.competition, starter.site_of(request)),
        json_dumps_params={"indent": 1},
        content_type="application/x-ipynb+json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _public_scores(viewer: Viewer) -> dict[int, float]:
    """By team, the best first."""
    key = viewer.competition.version.ranking_metric
    return {entry.team_id: entry.metrics[key] for entry in board.visible_entries(viewer) if entry.baseline}


def _headline(baseline: Baseline) -> dict[str, dict[str, float]]:
    return baseline.validation["curve"][-1]["metrics"] if baseline.validation else {}


def _learning_curve(baseline: Baseline, ranking_metric: str) -> dict[str, Any]:
    curve = baseline.validation["curve"]
    metric = METRICS[ranking_metric if all(ranking_metric in p["metrics"] for p in curve) else "roc_auc"]
    rows, positives = baseline.description["rows"], baseline.description["positives"]
    chance = metric.chance(rows, positives, baseline.competition.version.metric_settings)
    if chance and metric.key in PER_THOUSAND_ROWS:
        chance *= 1000 / rows
    return {
        "points": [{"rows": point["rows"], **point["metrics"][metric.key]} for point in curve],
        "chance": chance,
        "labels": {
            "x": _("Rows fitted on"),
            "y": _(metric.name),
            "training": _("On those rows"),
            "mean": _("On held-out rows"),
            "chance": _("Chance"),
        },
    }


urlpatterns = [
    path("c/<slug:slug>/baselines/", baseline_list, name="baselines"),
    path("c/<slug:slug>/baselines/<int:baseline_id>/", card, name="baseline"),
    path("c/<slug:slug>/starter.ipynb", notebook, name="starter-notebook"),
]
