FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/cloister \
    && /opt/cloister/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin cloister \
    && install --directory --owner cloister --group cloister --mode 700 /data
COPY --from=build /opt/cloister /opt/cloister
ENV PATH=/opt/cloister/bin:$PATH CLOISTER_DATA=/data MALLOC_ARENA_MAX=2
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["cloister", "health"]
ENTRYPOINT ["cloister"]
CMD ["run"]
