# A server, a worker for its jobs and webhooks, and PostgreSQL. See docs/deployment.md.
x-pairwright: &pairwright
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    PAIRWRIGHT_DATABASE: postgresql://pairwright@database/pairwright
    PGPASSWORD: ${DATABASE_PASSWORD:?choose a password for the database}
    PAIRWRIGHT_PUBLIC_URL: ${PAIRWRIGHT_PUBLIC_URL:-}
    PAIRWRIGHT_TRUSTED_PROXIES: ${PAIRWRIGHT_TRUSTED_PROXIES:-}
  depends_on:
    database:
      condition: service_healthy

services:
  server:
    <<: *pairwright
    command: [serve, --workers, "0"]
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *pairwright
    command: [worker]
    healthcheck:
      disable: true # It serves no port. The server's /metrics counts the workers alive.

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pairwright
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --username, pairwright]
      interval: 5s
      retries: 12

volumes:
  database:
