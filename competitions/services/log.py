from competitions.models import Competition, LogEntry, User
from scoring.messages import Message


def record(competition: Competition, actor: User | None, message: Message) -> None:
    LogEntry.objects.create(competition=competition, actor=actor, message=message.to_json())
