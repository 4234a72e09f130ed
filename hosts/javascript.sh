# shellcheck shell=bash
# The checks that the hosts' JavaScript shares. Source this file, after scripts/install.sh.

# Installs ESLint and TypeScript under the folder $1.
install_javascript_tools() {
    local package
    for package in eslint@9 @eslint/js@9 typescript@5.9 typescript-eslint@8 globals@16 @types/node@20; do
        [[ -d $1/node_modules/${package%@*} ]] || install_node_module "$1" "$package"
    done
}

# With the tools under the folder $1, lints the host's folder $2, and checks the types of what its
# tsconfig.json includes.
check_javascript() {
    local modules=$1/node_modules
    install_javascript_tools "$1"
    (cd "$2/.." && NODE_PATH=$modules "$modules/.bin/eslint" --max-warnings 0 "$2")
    "$modules/.bin/tsc" --project "$2" --typeRoots "$modules/@types"
}
