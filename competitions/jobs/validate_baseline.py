"""Cross-validate the baseline that is on the board, for its card."""

from functools import partial

from competitions.models import Baseline, Job
from competitions.selectors.training_data import dataset
from competitions.services import baselines, jobs
from scoring.baselines.cards import cross_validate
from scoring.baselines.registry import Recipe


def run(job: Job, baseline_id: int, cost: int) -> None:
    baseline = Baseline.objects.filter(pk=baseline_id, validating=job).first()
    if baseline is None or baselines.steps_aside(job, cost):
        return
    recipe = Recipe(**baseline.description["trained_as"])
    data, version = dataset(baseline.competition), baseline.competition.version
    card = cross_validate(recipe, data.train, data.labels, version.metric_settings, partial(jobs.report, job))
    baselines.save_card(job, baseline, {**card, "settings": version.settings})
