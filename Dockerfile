FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node -m 700 /data
USER node
# On this address the server starts only with MORPH_TOKENS, or with MORPH_AUTH=none.
ENV NODE_ENV=production MORPH_HOST=0.0.0.0 PORT=5006 MORPH_DATA_DIR=/data
VOLUME /data
EXPOSE 5006
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/ready`).then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["node", "dist/src/cli/main.js", "serve"]
