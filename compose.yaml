services:
  bigtwo:
    build: .
    # Docker restarts it, and the image's --back-off spaces the restarts out.
    restart: unless-stopped
    init: true
    environment:
      # From .env beside this file. Leave the token out to use one saved in the volume.
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      BIGTWO_COMPUTER_DELAY: ${BIGTWO_COMPUTER_DELAY:-}
      BIGTWO_LOG_LEVEL: ${BIGTWO_LOG_LEVEL:-}
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:
