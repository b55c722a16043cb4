# See docs/deployment.md. Settings go in .env beside this file, which must hold the two passwords.
name: mealplanner

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://mealplanner:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@postgres:5432/mealplanner
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env, in letters and digits}@redis:6379/0
    MEALPLANNER_HOME: /data
    MEALPLANNER_CACHE: /data/cache
  # The secret key, the set-up code, the embedding model and the backups taken before upgrades.
  volumes: ["home:/data"]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    migrate: { condition: service_completed_successfully }

# The mark lasts ten seconds, and is left when a worker runs the sweep that beat sends.
x-sweeping: &sweeping
  test:
    - CMD
    - python
    - -c
    - import os, redis; raise SystemExit(not redis.from_url(os.environ["REDIS_URL"]).exists("mealplanner:swept"))
  interval: 30s
  timeout: 10s
  start_period: 60s

services:
  postgres:
    image: pgvector/pgvector:pg18
    restart: unless-stopped
    # A failed statement can hold a secret link.
    command: [postgres, -c, max_connections=200, -c, log_min_error_statement=panic]
    shm_size: 256mb
    environment:
      POSTGRES_USER: mealplanner
      POSTGRES_DB: mealplanner
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mealplanner, --dbname=postgres]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:8-alpine
    restart: unless-stopped
    user: redis
    # Nothing is saved, since Postgres holds all state. The password stays off the command line.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        requirepass $$REDISCLI_AUTH
        save ""
        END
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env, in letters and digits}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

  migrate:
    <<: *app
    command: [mealplanner, prepare]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  web:
    <<: *app
    command: [mealplanner, web, --host, 0.0.0.0]
    ports: ["${MEALPLANNER_LISTEN:-127.0.0.1:8000}:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection("127.0.0.1", 8000); c.request("GET", "/healthz"); raise SystemExit(c.getresponse().status != 200)
      interval: 15s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *app
    command: [mealplanner, worker]
    healthcheck: *sweeping

  beat:
    <<: *app
    command: [mealplanner, beat]
    healthcheck: *sweeping

volumes:
  home:
  postgres:
