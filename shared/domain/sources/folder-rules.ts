// The names by which `assay push` and the browser decide what of a client's folder stays behind.

export const SECRETS = /^\.env(rc|[.-].*)?$|\.env$/i;
export const CACHE = /^(__pycache__|\.(cache|venv|tox|yarn|next|turbo|gradle|(mypy|pytest|ruff)_cache))$/;
/** Output beside a project's own files. Deeper down, as in src/cache/, these names are somebody's code. */
export const OUTPUT =
  /^(out|artifacts|build|dist|target|cache|cache_(forge|hardhat)|coverage|typechain(-types)?|venv)$/;
export const PROJECT_FILE =
  /^(package\.json|(foundry|Cargo|Move|Scarb|pyproject)\.toml|(hardhat\.config|(truffle|brownie|ape)-config)\.\w+|pom\.xml)$/;
