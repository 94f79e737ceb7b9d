# ./dev lint.
# shellcheck shell=bash disable=SC2154 # ./dev defines the variables.

# These see only the file that clang-tidy is given, and not those that it includes.
readonly checks_of_one_file='-*,misc-unused-alias-decls,misc-unused-using-decls,readability-duplicate-include'

# sources PATTERN FOLDER...: our files of one kind, a line each.
sources() {
  find "${@:2}" -name node_modules -prune -o -name "$1" -print | sort
}

# folder_units BUILD PATTERN: the files that stand in that build for the folders that match, the largest first.
folder_units() {
  grep -oE "/[^ \"]*/units/($2)[a-z0-9_/-]*\.cpp\"" "$1/compile_commands.json" | tr -d '"' | sort -u | xargs ls -S
}

# outside_units BUILD: those of the files on standard input that no folder's unit includes.
outside_units() {
  comm -23 - <(folder_units "$1" '' | xargs sed -n "s|^#include \"$(pwd -P)/\(.*\)\"|\1|p" | sort -u)
}

# tidy BUILD ARG...: runs clang-tidy on each file named on standard input.
# Before release 22 it spent most of its time in the system's headers.
tidy() {
  xargs -P "$(cores)" -n 1 clang-tidy-22 --quiet -p "$@" 2> >(sed -E '/^[0-9]+ warnings? generated/d' >&2)
}

# tidy_together BUILD FLAG...: all checks, a folder at a time, and with no precompiled header.
tidy_together() {
  local flags=("${@:2}")
  tidy "$1" "${flags[@]/#/--extra-arg=}" --checks=-bugprone-suspicious-include
}

# tidy_alone BUILD FLAG...: each file by itself, which also shows that it includes those of our headers that it uses.
tidy_alone() {
  local header=$PWD/$1/libraries.pch flags=("${@:2}") libraries
  read -ra libraries <<< "$(grep -oE -- '-isystem [^ ]+|-D(Z|IMGUI|Im)[^ ]+' "$1/compile_commands.json" | sort -u | xargs)"
  clang++-22 -std=c++20 "${flags[@]}" "${libraries[@]}" -fpch-instantiate-templates -w \
    -x c++-header cmake/lint_libraries.h -o "$header"
  # The header serves targets whose flags differ, in ways that parsing does not notice.
  flags+=(-include-pch "$header" -Xclang -fno-validate-pch -w)
  tidy "$1" "${flags[@]/#/--extra-arg=}" --checks="$checks_of_one_file"
}

tidy_native() {
  local options=(-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DSPILLWAY_BENCHMARKS=ON) api=-I$PWD/core/api/include
  # clang-tidy would refuse the flags that are meant for g++.
  export CC=clang-22 CXX=clang++-22
  configure_native build/lint/folders "${options[@]}"
  configure_native build/lint/files "${options[@]}" -DSPILLWAY_UNITY=OFF
  folder_units build/lint/folders 'core|shell|tests' | tidy_together build/lint/folders "$api"
  sources '*.cpp' cmake core shell tests docs | outside_units build/lint/folders | tidy build/lint/files "--extra-arg=$api"
  sources '*.cpp' core/api shell tests | grep -v ^tests/package/ | tidy_alone build/lint/files "$api"
}

tidy_page() {
  configure_site build/lint/folders -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
  configure_site build/lint/files -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON -DSPILLWAY_UNITY=OFF
  # clang-tidy does not know what em++ adds to a command line, so it is told.
  local flags
  read -ra flags <<< "$(em++ --cflags) -Qunused-arguments"
  folder_units build/lint/folders/wasm web | tidy_together build/lint/folders/wasm "${flags[@]}"
  # The page's standard library is the quicker of the two to read, so core is read alone with that one.
  sources '*.cpp' core web | grep -v ^core/api/ | tidy_alone build/lint/files/wasm "${flags[@]}"
}

check_format() {
  { sources '*.h' cmake core shell web tests && sources '*.cpp' cmake core shell web tests docs; } |
    xargs clang-format --dry-run -Werror
}

check_javascript() {
  "$npm_root/node_modules/.bin/eslint" --config "$npm_root/eslint.config.js" --max-warnings 0 \
    cmake web tests/{bench,browser}
  "$npm_root/node_modules/.bin/tsc" --project "$npm_root"
}

lint_native() {
  stage "Checking the native C++ with clang-tidy" tidy_native
}

lint_the_rest() {
  stage "Checking the scripts with ShellCheck" shellcheck dev cmake/*.sh .ci/run shell/completion.bash tests/package/check.sh
  stage "Checking the C++ with clang-format" check_format
  install_node_modules
  stage "Checking the JavaScript with ESLint and TypeScript" check_javascript
  stage "Checking the page's C++ with clang-tidy" tidy_page
}

lint() {
  need "${native_tools[@]}" "${site_tools[@]}" "${unit_test_tools[@]}" "${bench_libraries[@]}" "${lint_tools[@]}"
  side_by_side native lint_native other lint_the_rest
  print_stage_times
}
