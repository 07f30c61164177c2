from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from competitions.models import Competition


@contextmanager
def locked(competition_id: int) -> Iterator[Competition]:
    """A transaction that has the competition to itself, and the competition as it stands now.

    One lock serves uploads, results, teams, finals, the reveal and the switch of scoring version. So two
    uploads cannot share the last place of a limit, no result lands in a version just retired, and there is
    no order of locks to get wrong. Keep file and metric work outside it. On SQLite the immediate
    transaction is the lock.
    """
    with transaction.atomic():
        # No join here: after a wait, PostgreSQL rereads the locked row but not the rows joined to it.
        yield Competition.objects.select_for_update(no_key=True).get(pk=competition_id)
