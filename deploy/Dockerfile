# UNTESTED: never built or run. From the project's folder: docker build -f deploy/Dockerfile .

FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/heraut \
    && /opt/heraut/bin/pip install --no-cache-dir --constraint /source/constraints.txt '/source[postgres]'

FROM python:3.11-slim-bookworm
# For backups. pg_dump must be as new as the server: both are at 15.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --home-dir /data --create-home heraut
COPY --from=build /opt/heraut /opt/heraut
ENV PATH=/opt/heraut/bin:$PATH
USER heraut
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=5m --timeout=30s CMD ["heraut", "status"]
ENTRYPOINT ["heraut"]
CMD ["serve"]
