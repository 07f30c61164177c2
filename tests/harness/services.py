"""PostgreSQL, Redis and an S3 server, on free ports of this machine."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psycopg
import redis

from tests.harness.processes import Process, free_port, program


class Postgres:
    def __init__(self, password_file=None, fsync=False):
        self.fsync = fsync
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = program(
            "initdb", folders=debian, install="apt install postgresql, or brew install postgresql"
        )
        self.programs = Path(initdb).resolve().parent
        self.port = free_port()
        self.password = password_file.read_text() if password_file else uuid.uuid4().hex
        # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="liftboard-postgres-"))
        self.options = {"cwd": self.folder}
        (self.folder / "password").write_text(self.password)
        if os.geteuid() == 0:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, "nobody")
            self.options["user"] = "nobody"
        options = "-D data -U liftboard -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync"
        subprocess.run([initdb, *options.split()], check=True, capture_output=True, **self.options)
        self.start()

    def start(self):
        options = f"-D data -h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync={self.fsync}"
        self.process = Process(
            [self.programs / "postgres", *options.split()], self.folder / "log", **self.options
        )
        self.process.wait_for("ready to accept connections")

    def stop(self):
        """With no checkpoint and no goodbye to clients, like a crash."""
        self.process.stop(signal.SIGQUIT)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database):
        return f"postgres://liftboard:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, name=None):
        name = name or f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis:
    def __init__(self, folder, options=("--save", "")):
        self.program = program("redis-server", install="apt install redis-server, or brew install redis")
        self.folder = folder
        self.options = options
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        command = [self.program, *self.options, "--bind", "127.0.0.1", "--port", self.port]
        self.process = Process(command, self.folder / "redis.log", cwd=self.folder)
        self.process.wait_for("Ready to accept connections")

    def stop(self):
        self.process.kill()

    close = stop


class S3:
    """moto's server, with one bucket."""

    def __init__(self, folder):
        import boto3

        port = free_port()
        command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", port]
        self.process = Process(command, folder / "s3.log").wait_for("Running on")
        self.environment = {
            "LIFTBOARD_S3_BUCKET": "liftboard",
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }
        session = boto3.Session("test", "test", region_name="us-east-1")
        self.bucket = session.resource("s3", endpoint_url=f"http://127.0.0.1:{port}").Bucket("liftboard")
        self.bucket.create()

    def close(self):
        self.process.kill()
