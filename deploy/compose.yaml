# UNTESTED: never run.
#
# Beside this file, put two passwords in `.env`:
#     HERAUT_PASSWORD=that of the forum account
#     DATABASE_PASSWORD=any long word
# and write `heraut.toml`, with these lines among the others:
#     database = "postgresql://heraut@database/heraut"
#     [forums.comte]
#     password_env = "HERAUT_PASSWORD"
#     [console]
#     host = "0.0.0.0"
#     url = "https://heraut.example.org/"
# Then: docker compose up --detach; docker compose exec heraut heraut doctor

name: heraut

services:
  heraut:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      HERAUT_PASSWORD: ${HERAUT_PASSWORD:?}
      PGPASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - files:/data
      - ./heraut.toml:/data/heraut.toml:ro
    ports:
      - 127.0.0.1:8780:8780  # for the reverse proxy
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 2m
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: heraut
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, heraut]
      interval: 10s
    restart: unless-stopped

volumes:
  files:
  database:
