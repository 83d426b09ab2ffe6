# The build context holds this file and the bundled programs; see lib/bundle/runner-image.ts.
FROM public.ecr.aws/docker/library/rust:1-slim-bookworm AS rustup

FROM public.ecr.aws/docker/library/node:24-bookworm-slim

# Crates need a linker, and git for some dependencies. A client's code runs as `builder`, confined by
# engines/toolchain/confine.ts. `node` may become that user and no other.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    ca-certificates g++ git libssl-dev make pkg-config python3 python3-venv sudo tini \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --system --no-create-home --shell /usr/sbin/nologin builder \
  && echo 'node ALL=(builder) NOPASSWD: ALL' > /etc/sudoers.d/builder \
  && chmod 440 /etc/sudoers.d/builder \
  && install --directory --owner node --group node /var/cache/assay /opt/rustup

# Only rustup and its proxies. tools.js installs the pinned toolchain.
COPY --from=rustup /usr/local/cargo/bin/ /usr/local/bin/

ENV ASSAY_CACHE=/var/cache/assay ASSAY_BUILD_USER=builder RUSTUP_HOME=/opt/rustup
WORKDIR /opt/assay
USER node

# The tools get a layer of their own, so that a change to the checks doesn't install them again.
COPY package.json solc.js tools.js ./
RUN PIP_NO_CACHE_DIR=1 node tools.js --rust

COPY node_modules/ node_modules/
COPY *.js ./

# tini reaps the processes of a check that was killed.
ENTRYPOINT ["tini", "--", "node", "runner.js"]
