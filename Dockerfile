FROM python:3.12-slim

COPY pyproject.toml constraints.txt README.md /source/
COPY bot /source/bot
COPY engine /source/engine
COPY migrations /source/migrations
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && useradd --uid 10001 --home-dir /data --no-create-home bigtwo \
    && install --directory --owner bigtwo --group bigtwo --mode 700 /data

USER bigtwo
WORKDIR /data
# The data folder is /data/bigtwo: the database, its backups and a saved token.
ENV XDG_DATA_HOME=/data
VOLUME /data
ENTRYPOINT ["bigtwo"]
CMD ["run", "--back-off"]
