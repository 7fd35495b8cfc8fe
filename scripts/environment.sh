# Sourced by the scripts beside it, which set $root to the checkout.
# `environment NAME PIP-ARGUMENTS...` makes the virtual environment NAME in the checkout, or brings
# it up to date, and sets $bin. It prints only to standard error, which keeps `play pipe` clean.

environment() {
    venv=$root/$1
    bin=$venv/bin
    shift
    wanted="$root $* $(cat "$root/pyproject.toml" "$root/variants/classics/pyproject.toml" | cksum)"
    if [ -x "$bin/python" ] && [ "$(cat "$venv/installed" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    for python in ${PYTHON:-} python3 python3.13 python3.12 python3.11 python3.14 python ""; do
        [ -n "$python" ] || { echo "Cardgolf needs Python 3.11 or later." >&2; exit 2; }
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    echo "Setting up $venv. This happens once." >&2
    # One that works is kept, since it may hold the user's own plugins.
    if ! { "$bin/python" -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear "$venv" >&2; } ||
        ! (cd "$root" && "$bin/python" -m pip install -q --disable-pip-version-check "$@" >&2 </dev/null)
    then
        echo "The set-up failed, for the reason above. Run this again once that is mended." >&2
        exit 2
    fi
    echo "$wanted" >"$venv/installed"
}
