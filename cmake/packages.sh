# What each job of ./dev needs from the system, and how to get it. Tools go by the names of their Debian packages.
#
#   Debian                              Homebrew                         For
#   g++, cmake, ninja-build             Xcode's compiler, cmake, ninja   every build
#   libseccomp-dev                      not needed                       running code on the CPU, on x86-64 Linux
#   emscripten, libharfbuzz-bin         emscripten, harfbuzz             the site, and trimming its fonts
#   fonts-jetbrains-mono, fonts-inter   font-jetbrains-mono, font-inter  those fonts
#   esbuild                             esbuild                          bundling its scripts
#   libgtest-dev, libgmock-dev          googletest                       the unit tests
#   binutils, nasm, gdb, llvm           the same                         what they compare with
#   graphviz                            graphviz                         reading what --dot prints
#   nodejs, npm, chromium, firefox-esr  node, chromium, firefox@esr      the browser tests
#   clang, libclang-rt-dev              llvm                             the portable tests, and libFuzzer
#   libbenchmark-dev                    google-benchmark                 the benchmarks
#
# shellcheck shell=bash disable=SC2034 # ./dev reads the lists.

native_tools=(g++ cmake ninja-build libseccomp-dev)
site_tools=(cmake ninja-build emscripten esbuild fonts-jetbrains-mono fonts-inter libharfbuzz-bin)
unit_test_tools=(libgtest-dev libgmock-dev binutils nasm graphviz locales gdb xxd bsdextrautils llvm)
browser_test_tools=(nodejs npm chromium)
firefox_test_tools=(firefox-esr xvfb libgl1 libegl1 libgl1-mesa-dri)
package_tools=(dpkg-dev file)
portable_test_tools=(clang git "${package_tools[@]}")
fuzz_tools=(clang libclang-rt-dev)
bench_libraries=(libbenchmark-dev libasmjit-dev)
bench_tools=("${bench_libraries[@]}" llvm)
lint_tools=(clang-format clang-tidy-22 shellcheck nodejs npm)

has_program() {
  command -v "$1" > /dev/null
}

has_header() {
  local prefix
  for prefix in /usr /usr/local /opt/homebrew ${CONDA_PREFIX:+"$CONDA_PREFIX"}; do
    [[ -f $prefix/include/$1 ]] && return
  done
  return 1
}

# Other systems have no need of it.
has_linux_library() {
  [[ $(uname) != Linux || -n $(find /usr/lib /usr/lib64 -maxdepth 7 -path "*/$1" 2> /dev/null) ]]
}

# Looks where cmake/web_libraries.cmake will.
has_font() {
  local folders=(/usr/share/fonts /usr/local/share/fonts ~/.local/share/fonts /Library/Fonts ~/Library/Fonts)
  [[ -n $(find "${folders[@]}" -name "$1.[ot]tf" 2> /dev/null) ]]
}

firefox_program() {
  local name=firefox
  has_program firefox-esr && name=firefox-esr
  echo "${SPILLWAY_FIREFOX:-$name}"
}

# A tool counts as present however it was installed.
is_present() {
  case $1 in
    g++) has_program "${CXX:-c++}" ;;
    ninja-build) has_program ninja ;;
    emscripten) has_program emcmake ;;
    libharfbuzz-bin) has_program hb-subset ;;
    nodejs) has_program node ;;
    locales) [[ $(uname) != Linux || -d /usr/share/i18n/charmaps ]] ;;
    bsdextrautils) has_program hexdump ;;
    binutils) has_program objdump ;;
    llvm) has_program llc ;;
    graphviz) has_program dot ;;
    dpkg-dev) ! has_program dpkg || has_program dpkg-shlibdeps ;;
    chromium) has_program "${SPILLWAY_CHROMIUM:-chromium}" ;;
    firefox-esr) has_program "$(firefox_program)" ;;
    xvfb) [[ $(uname) != Linux ]] || has_program Xvfb ;;
    libgl1) has_linux_library libGL.so.1 ;;
    libegl1) has_linux_library libEGL.so.1 ;;
    libgl1-mesa-dri) has_linux_library dri/swrast_dri.so ;;
    libseccomp-dev) [[ $(uname -sm) != "Linux x86_64" ]] || has_header seccomp.h ;;
    libclang-rt-dev) has_linux_library "libclang_rt.fuzzer-$(uname -m).a" ;;
    libgtest-dev) has_header gtest/gtest.h ;;
    libgmock-dev) has_header gmock/gmock.h ;;
    libbenchmark-dev) has_header benchmark/benchmark.h ;;
    libasmjit-dev) has_header asmjit/x86.h ;;
    fonts-jetbrains-mono) has_font JetBrainsMono-Regular ;;
    fonts-inter) has_font Inter-Medium ;;
    *) has_program "$1" ;;
  esac
}

# Ubuntu calls the browsers otherwise.
package_of() {
  if ! grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
    echo "$1"
    return
  fi
  case $1 in
    firefox-esr) echo firefox ;;
    chromium) echo chromium-browser ;;
    *) echo "$1" ;;
  esac
}

explain_missing() {
  echo "dev: these are missing, and could not be installed: $*"
  if has_program apt-get; then
    echo "Run this as root, then try again:"
    echo "  apt-get update && apt-get install --no-install-recommends $*"
  else
    echo "Those are Debian's names. cmake/packages.sh says what each is, and what Homebrew calls it."
  fi
}

apt_install() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  has_program apt-get || return 1
  if ((EUID != 0)); then
    has_program sudo || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  step "Installing $*"
  # One unreachable third-party source fails the update, yet leaves the lists that matter usable.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" apt-get install -y -q --no-install-recommends -o DPkg::Lock::Timeout=120 "$@"
}

# need TOOL...: installs those that are missing, or stops and says what to install.
need() {
  local tool missing=()
  for tool in $(printf '%s\n' "$@" | sort -u); do
    is_present "$tool" || missing+=("$(package_of "$tool")")
  done
  ((${#missing[@]} > 0)) || return 0
  apt_install "${missing[@]}" >&2 && return
  explain_missing "${missing[@]}" >&2
  exit 1
}
