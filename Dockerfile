FROM python:3.12-slim

COPY pyproject.toml constraints.txt README.md deploy/in-container.sh /source/
COPY bot /source/bot
COPY engine /source/engine
COPY migrations /source/migrations
# The script takes the place of pip's `bigtwo`, so that no command runs as root, even by `docker exec`.
# A checkout on Windows may have changed its line ends.
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && tr -d '\r' < /source/in-container.sh > /usr/local/bin/bigtwo \
    && useradd --uid 10001 --home-dir /data --no-create-home bigtwo \
    && install --directory --owner bigtwo --group bigtwo --mode 700 /data

# Mount a volume at /data. There is no VOLUME line, since some services refuse one.
WORKDIR /data
# The data folder is /data/bigtwo: the database, its backups and a saved token.
ENV XDG_DATA_HOME=/data
ENTRYPOINT ["bigtwo"]
CMD ["run", "--back-off"]
