# Two replicas on one Redis, at ports 5006 and 5007. See docs/deployment.md.
services:
  morph:
    build: .
    environment:
      MORPH_TOKENS: ${MORPH_TOKENS:?Set MORPH_TOKENS to tenant:role:secret entries}
      REDIS_URI: redis://redis:6379
    ports:
      - "127.0.0.1:5006-5007:5006"
    deploy:
      replicas: 2
      resources:
        limits:
          memory: 2g
    stop_grace_period: 15s
    restart: unless-stopped
    depends_on:
      redis:
        condition: service_healthy

  redis:
    image: redis:7
    # An acknowledged edit is on disk, and no session is evicted to make room.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - sessions:/data
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
    restart: unless-stopped

volumes:
  sessions:
