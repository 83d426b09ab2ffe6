# The build context holds this file and the bundled programs; see lib/bundle/runner-image.ts.
FROM public.ecr.aws/docker/library/node:24-bookworm-slim

RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates python3 python3-venv tini \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner node --group node /var/cache/assay

ENV ASSAY_CACHE=/var/cache/assay
WORKDIR /opt/assay
USER node

# Slither gets a layer of its own, so that a change to the checks doesn't install it again.
COPY package.json tools.js ./
RUN PIP_NO_CACHE_DIR=1 node tools.js

COPY *.js ./

# tini reaps the processes of a check that was killed.
ENTRYPOINT ["tini", "--", "node", "runner.js"]
