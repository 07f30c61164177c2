"""Forms laid out in titled groups, as `admin/_form.html` draws them."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from django import forms


class Group(NamedTuple):
    legend: Any
    fields: Sequence[Any]
    is_folded: bool = False

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class Grouped(forms.BaseForm):
    groups: ClassVar[Sequence[Group]] = ()

    def grouped(self) -> list[Group]:
        return [
            group._replace(fields=[self[name] for name in group.fields if name in self.fields])
            for group in self.groups
        ]
