# The bot, Redis and three workers. Settings come from .env: see docs/operations.md.
x-itempilot: &itempilot
  build: .
  init: true
  restart: unless-stopped
  depends_on:
    redis:
      condition: service_healthy

services:
  bot:
    <<: *itempilot
    env_file: .env
    environment:
      REDIS_URL: redis://redis:6379
      ITEMPILOT_HOME: /data
      PORT: "3000"
    volumes:
      - store:/data
    # Only for events over HTTP, behind a proxy that serves HTTPS. Socket Mode needs no port.
    # ports:
    #   - 127.0.0.1:3000:3000

  worker:
    <<: *itempilot
    command: worker
    # Named one by one, so that a worker gets no Slack token.
    environment:
      REDIS_URL: redis://redis:6379
      ITEMPILOT_BASE_URL: ${ITEMPILOT_BASE_URL:?Set ITEMPILOT_BASE_URL in .env}
      ITEMPILOT_API_KEY: ${ITEMPILOT_API_KEY:-}
      ITEMPILOT_CONCURRENCY: ${ITEMPILOT_CONCURRENCY:-}
      ITEMPILOT_REQUESTS_PER_MINUTE: ${ITEMPILOT_REQUESTS_PER_MINUTE:-}
    deploy:
      replicas: 3

  redis:
    image: redis:7-alpine
    # Nothing here needs to outlive a restart, and item text should not reach a disk.
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    restart: unless-stopped
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  store:
