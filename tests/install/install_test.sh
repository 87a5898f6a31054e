#!/bin/bash
# Installs a build, moves the install, and uses it as others do.
# Usage: install_test.sh BUILD. $CC is the build's compiler, and $CFLAGS its sanitizers.
set -Eeuo pipefail
trap '((BASH_SUBSHELL)) || echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR

build=$(realpath "$1")
project=$(realpath "$(dirname "$0")/../..")
examples=$project/examples
read -ra cc <<<"${CC:-cc} ${CFLAGS:-}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first moved
prefix=$scratch/moved
libraries=$(dirname "$(find "$prefix" -name libpenumbra.a)")
export PATH=$prefix/bin:$PATH PKG_CONFIG_PATH=$libraries/pkgconfig
# With no cache, each picture needs the installed code generator.
unset HOME XDG_CACHE_HOME

same() {
    [[ $1 == "$2" ]] || {
        printf 'expected:\n%s\ngot:\n%s\n' "$2" "$1" >&2
        return 1
    }
}

has_status() {
    local expected=$1 status=0
    shift
    "$@" >said 2>&1 || status=$?
    same "$status" "$expected"
}

check_symbols() {
    local declared
    declared=$(grep -rhoP '^PN_API [^(]*\b\Kpn_\w+(?=\()' "$prefix/include" | sort)
    same "$(nm --defined-only --dynamic --just-symbols "$libraries/libpenumbra.so" | sort)" "$declared"
    same "$(nm --defined-only --extern-only --just-symbols "$libraries/libpenumbra.a" | sort)" "$declared"
    same "penumbra $(pkg-config --modversion penumbra)" "$(penumbra --version)"
    readelf --dynamic "$libraries/libpenumbra.so" | grep -E 'SONAME.*libpenumbra\.so\.[0-9]' >/dev/null
}

check_headers() {
    local headers strictly=(-fsyntax-only -Wall -Wextra -pedantic -Werror)
    mapfile -t headers < <(find "$prefix/include" -name '*.h')
    "${cc[0]}" -std=c99 "${strictly[@]}" -x c "${headers[@]}"
    "${cc[0]}" -std=c++11 "${strictly[@]}" -x c++ "${headers[@]}"
    same "$(grep -L 'extern "C"' "${headers[@]}")" ""
    # A function's comment is on the line before it.
    same "$(awk '/^PN_API/ && before !~ /^\/\// { print FILENAME ": " $0 } { before = $0 }' "${headers[@]}")" ""
}

check_pkg_config() {
    penumbra render "$examples/materials/Toon.mat" --size 256x256 -o expected.png
    for package in penumbra penumbra-static; do
        # shellcheck disable=SC2046 # a list of words
        "${cc[@]}" "$examples/c-api/render_material.c" $(pkg-config --cflags --libs $package) -o $package
        ./$package "$examples/materials/Toon.mat" $package.png
        cmp expected.png $package.png
    done
    same "$(grep -c libpenumbra <(readelf --dynamic penumbra-static | grep NEEDED))" 0
}

check_cmake_package() {
    cmake -S "$examples/c-api" -B examples -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
    cmake --build examples >/dev/null
    same "$(examples/animate_property | sed -n '1p; 2p; 5p')" $'0.00: 0 0 255\n0.25: 64 0 191\n1.00: 255 0 0'
    examples/export_shader "$examples/demo/Hologram.shader" >exported
    grep -q 'gl_Position' exported
}

check_python() {
    local python=(python3 "$examples/c-api/render.py")
    if [[ ${CFLAGS:-} == *address* ]]; then
        python=(env ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD="$("${cc[0]}" -print-file-name=libasan.so)" "${python[@]}")
    fi
    echo 'Shader "A" { Properties { _Color ("", Color) = (1,1,1,1) } SubShader { Pass { Color [_Color] } } }' >A.shader
    same "$("${python[@]}" "$libraries/libpenumbra.so" A.shader '_Color=#ff8000')" "255 128 0"
    has_status 1 "${python[@]}" "$build/libpenumbra.so" Absent.shader
    grep -q 'cannot read' said
    # The example spells out two descriptors, which must keep up with the header.
    PYTHONPATH=$examples/c-api python3 -B -c 'from ctypes import sizeof; from render import ContextDesc, LoadDesc
print(f"_Static_assert(sizeof(pn_context_desc) == {sizeof(ContextDesc)} && sizeof(pn_load_desc) == {sizeof(LoadDesc)}, \"\");")' |
        "${cc[0]}" -fsyntax-only -include "$prefix/include/penumbra/penumbra.h" -x c -
}

bash_completes() {
    local COMP_WORDS=(penumbra "$@") COMP_CWORD=$# COMPREPLY
    _penumbra penumbra "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

fish_completes() {
    HOME=$scratch fish --no-config -c "source $prefix/share/fish/vendor_completions.d/penumbra.fish
        complete --do-complete 'penumbra $*'" | cut -f 1 | xargs
}

# Zsh completes only at a terminal, where the line that it has completed is then printed.
zsh_completes() {
    # shellcheck disable=SC2016 # zsh expands them
    HOME=$scratch zsh -f -c 'zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath+=($1); autoload compinit; compinit -uD; penumbra() { echo \"<\"\$@[-1]\">\"; }"
        zpty -w shell "penumbra $2"$'"'\\t'"'; zpty -w shell exit; zpty -r shell' zsh "$prefix/share/zsh/site-functions" "$*" |
        grep -aoP '<\K[-a-z]+(?=>)'
}

check_manual() {
    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/penumbra"
    for shell in bash fish zsh; do
        same "$(${shell}_completes rend)" render
        same "$(${shell}_completes render --no-cu)" --no-culling
        same "$(${shell}_completes compile --target ms)" msl
        same "$(${shell}_completes new unl)" unlit
    done
    same "$(bash_completes check --si)" ""
    same "$(groff -man -ww -z "$prefix/share/man/man1/penumbra.1" 2>&1)" ""
    groff -man -Tascii -P-cbou "$prefix/share/man/man1/penumbra.1" | grep -e '--variants default|cover|all' >/dev/null
}

check_pre_commit() {
    local git=(git -c user.name=test -c user.email=test@example.com -c init.defaultBranch=main)
    "${git[@]}" init --quiet hooks
    cp "$project/.pre-commit-hooks.yaml" hooks
    "${git[@]}" -C hooks add .
    "${git[@]}" -C hooks commit --quiet --message hooks
    "${git[@]}" init --quiet game
    (
        cd game
        export HOME=$scratch
        penumbra new unlit "My Unlit.shader" 2>/dev/null
        git add "My Unlit.shader"
        has_status 0 pre-commit try-repo ../hooks
        same "$(grep -c Passed said)" 2
        sed -i 's/return color/return wrong/' "My Unlit.shader"
        git add "My Unlit.shader"
        has_status 1 pre-commit try-repo ../hooks
        same "$(grep -c 'My Unlit.shader:.*: error' said)" 2
    )
}

check_script_host() {
    echo 'public class Speak : UnityEngine.MonoBehaviour { void Start() { UnityEngine.Debug.LogWarning("spoken"); } }' >Speak.cs
    echo '{size: [8, 8], camera: {background: [0, 0, 0], scripts: [Speak.cs]}}' >speak.yaml
    has_status 0 penumbra render speak.yaml --run-scripts -o speak.png
    grep -q spoken said
}

check_without_code_generator() {
    rm "$libraries"/penumbra-*/libpenumbra-llvm.so
    has_status 3 penumbra render A.shader -o a.png
    grep -q 'install LLVM' said
    has_status 0 penumbra check A.shader
}

check_symbols
check_headers
check_pkg_config
check_cmake_package
check_python
check_manual
check_pre_commit
check_script_host
check_without_code_generator
