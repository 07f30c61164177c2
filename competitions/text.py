"""Turning stored values into what people read, and what people send into text that can be stored."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import gettext

from scoring.messages import Message

MAX_FILE_NAME = 120


def sentence(stored: Message | Mapping[str, Any]) -> str:
    """A message in the reader's language."""
    return (stored if isinstance(stored, Message) else Message.from_json(stored)).render(gettext)


def sentences(stored: Iterable[Message | Mapping[str, Any]]) -> list[str]:
    return [sentence(message) for message in stored]


def exact_time(moment: datetime, zone: ZoneInfo) -> str:
    return date_format(moment.astimezone(zone), "j M Y, H:i T")


def figure(value: float | None, decimals: int) -> str:
    """A score as a table shows it. Counts stay whole."""
    if value is None:
        return "–"
    return str(value) if isinstance(value, int) else f"{value:.{decimals}f}"


def file_name(sent: str | None) -> str:
    """The end of an upload's name, which holds its extension."""
    return "".join(filter(str.isprintable, sent or ""))[-MAX_FILE_NAME:] or "upload"
