#!/bin/sh
# Remakes spirv.yaml from the grammars of SPIRV-Headers, at the tag vulkan-sdk-1.4.357.
# Usage: metadata/import-spirv.sh GRAMMAR_FOLDER [OUT]
set -eu
here=$(dirname "$0")
grammars=${1:?name the folder that holds spirv.core.grammar.json}
exec "${PYTHON:-python3}" -m bindsmith import --force --out "${2:-$here/spirv.yaml}" \
    "$grammars/spirv.core.grammar.json" "$grammars"/extinst.*.grammar.json
