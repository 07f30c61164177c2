from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import kombu
import pytest

from competitions.runtime import broker


@pytest.fixture
def open_queue(tmp_path, monkeypatch):
    monkeypatch.setattr(broker, "LONGEST_WAIT_SECONDS", 0.01)

    def connect(name="live"):
        connection = kombu.Connection(transport=broker.Transport, transport_options={"folder": tmp_path})
        return connection.SimpleQueue(name, no_ack=True)

    return connect


def drain(queue):
    received = []
    try:
        while True:
            received.append(queue.get_nowait().payload)
    except Empty:
        return received


def test_messages_arrive_in_order_and_on_their_own_queue(open_queue):
    for number in range(20):
        open_queue("live" if number % 2 else "training").put(number)
    assert drain(open_queue("live")) == list(range(1, 20, 2))


def test_racing_workers_get_each_message_whole_and_once(open_queue):
    def send_and_receive(first):
        queue = open_queue()
        received = []
        for start in range(first, first + 100, 20):
            for number in range(start, start + 20):
                queue.put(number)
            received += drain(queue)
        return received

    with ThreadPoolExecutor(4) as pool:
        shares = list(pool.map(send_and_receive, range(0, 400, 100)))
    assert sorted(number for share in shares for number in share) == list(range(400))


def test_what_a_crash_leaves_behind_blocks_nothing(open_queue, tmp_path):
    open_queue().put("whole")
    (tmp_path / "live" / "0-empty.msg").touch()
    (tmp_path / "live" / "0-half.draft").write_text('{"body": ')
    assert drain(open_queue()) == ["whole"]


def test_a_waiting_worker_is_woken_rather_than_left_to_poll(open_queue, monkeypatch):
    monkeypatch.setattr(broker, "LONGEST_WAIT_SECONDS", 20)
    waiting, sending = open_queue(), open_queue()
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit(waiting.get_nowait)
        with pytest.raises(TimeoutError):
            received.result(timeout=0.1)
        sending.put("ring")
        assert received.result(timeout=10).payload == "ring"
