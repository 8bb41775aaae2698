# Build it in a folder that holds the archive from `npm pack`. See docs/deploy.md.
FROM node:22-bookworm-slim

WORKDIR /opt/wildtick
COPY wildtick-*.tgz /tmp/wildtick.tgz
RUN npm install --prefix /opt/wildtick /tmp/wildtick.tgz && npm cache clean --force
RUN install -d -o node -g node /data

USER node
# On this address the server refuses to start without WILDTICK_TOKEN.
ENV PATH=/opt/wildtick/node_modules/.bin:$PATH WILDTICK_HOST=0.0.0.0 WILDTICK_DATA=/data/worlds
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:8080/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]

# No shell and no npm in between, so that SIGTERM reaches the server.
ENTRYPOINT ["wildtick"]
CMD ["serve"]
