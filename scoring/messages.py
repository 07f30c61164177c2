"""What the library tells people, in a form that can be stored and translated later."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self


def gettext_noop(text: str) -> str:
    """Mark text for the translation catalogue. Whoever shows it translates it."""
    return text


@dataclass(frozen=True)
class Message:
    """A sentence with `%(name)s` slots. `code` names its kind; `params` are plain JSON values."""

    code: str
    template: str
    params: Mapping[str, str | int | float] = field(default_factory=dict)

    def render(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.template) % self.params

    def __str__(self) -> str:
        return self.render()

    def to_json(self) -> dict[str, Any]:
        return {"code": self.code, "template": self.template, "params": dict(self.params)}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        return cls(stored["code"], stored["template"], stored["params"])


class Refusal(ValueError):
    """The input is at fault. `problems` lists everything that must be mended."""

    def __init__(self, *problems: Message) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def to_json(messages: Iterable[Message]) -> list[dict[str, Any]]:
    return [message.to_json() for message in messages]
