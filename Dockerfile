FROM python:3.13-slim

ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1

WORKDIR /source
COPY requirements.txt requirements-dev.txt ./
RUN pip install --requirement requirements.txt --constraint requirements-dev.txt "django-storages[s3]"
COPY pyproject.toml README.md ./
COPY competitions competitions
COPY scoring scoring
COPY templates templates
RUN pip install --no-deps .

# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --system --uid 10001 --create-home liftboard && install -d -o liftboard -m 0700 /data /secrets
USER liftboard
WORKDIR /home/liftboard
ENV LIFTBOARD_DATA=/data

EXPOSE 8000
CMD ["liftboard", "serve", "--host", "0.0.0.0"]
