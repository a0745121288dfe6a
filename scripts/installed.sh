#!/bin/sh
# Install the committed memgit outside the checkout, in each way that the README offers, and make
# a commit that needs a repair. Needs a package index. Run `make setup` first.
set -eu
checkout=$(git rev-parse --show-toplevel)
tools=$checkout/.venv/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export GIT_CONFIG_GLOBAL="$scratch/gitconfig" PRE_COMMIT_HOME="$scratch/pre-commit" PREK_HOME="$scratch/prek"
git config --global user.name Test
git config --global user.email test@example.invalid

new_project() {
    git init --quiet --initial-branch=main "$scratch/project-$1"
    cd "$scratch/project-$1"
    mkdir -p .claude/memory
    echo '# Memory' >.claude/memory/MEMORY.md
}

commit_lands_a_row() {
    printf -- '---\nname: tides\ndescription: High at noon\ntype: project\n---\n' >.claude/memory/tides.md
    git add --all
    git commit --quiet --message 'Remember the tides'
    git show HEAD:.claude/memory/MEMORY.md | grep -F '[Tides](tides.md)'
}

"$tools/python" -m build --outdir "$scratch/dist" "$checkout" >/dev/null
for source in "$scratch"/dist/*.whl "git+file://$checkout"; do
    name=$(echo "$source" | cksum | cut -d' ' -f1)
    "$tools/python" -m venv "$scratch/$name"
    "$scratch/$name/bin/pip" install --quiet --disable-pip-version-check "$source"
    new_project "$name"
    "$scratch/$name/bin/memgit" init --agent claude
    test -f .claude/skills/memgit-flush/SKILL.md
    commit_lands_a_row
done

for framework in ${FRAMEWORKS:-pre-commit}; do
    new_project "$framework"
    printf 'repos:\n- repo: %s\n  rev: %s\n  hooks: [{id: memgit}]\n' \
        "$checkout" "$(git -C "$checkout" rev-parse HEAD)" >.pre-commit-config.yaml
    "$tools/$framework" install
    commit_lands_a_row
done
